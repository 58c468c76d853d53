/** The app's script inside a prototype's frame. It runs before the prototype, and is bundled by itself. */
import type { FrameView, FromFrame } from "../messages.ts";
import { guardFrame } from "./guards.ts";
import { createOverlay } from "./overlay.ts";
import { listenForPointing } from "./pointing.ts";
import { standInForBrowser } from "./stand-ins.ts";

const MAX_ADDRESS_CHARS = 300;

const { port1: app, port2 } = new MessageChannel();
const send: (message: FromFrame) => void = app.postMessage.bind(app);
const reportBlocked = (what: string) => send({ type: "blocked", what: what.slice(0, MAX_ADDRESS_CHARS) });

guardFrame(reportBlocked);
standInForBrowser(reportBlocked);

let view: FrameView = { isPointing: false, markers: [] };
const overlay = createOverlay();
listenForPointing({ isPointing: () => view.isPointing, overlay, send });
app.onmessage = ({ data }: MessageEvent<FrameView>) => {
  view = data;
  overlay.show(view);
};

// The token leaves the page with this element, so the prototype cannot offer the app a port of its own.
const script = document.currentScript;
script?.remove();
parent.parent.postMessage(script?.dataset.token, "*", [port2]);

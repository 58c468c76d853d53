/** The frame that runs a prototype, and the app's end of the line to the script inside it. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import * as v from "valibot";
import { errorText } from "../ui/notice.tsx";
// Vite bundles a worker into one plain script, which is what the frame needs, since it can load nothing.
// oxlint-disable-next-line import/default
import insideAddress from "./inside/main.ts?worker&url";
import { type FrameView, type FromFrame, FromFrameSchema } from "./messages.ts";
import { preparePage } from "./prepare-page.ts";

interface Props {
  /** The frame runs the source that it was first given. Give the component a new key for another. */
  source: string;
  view: FrameView;
  onMessage: (message: FromFrame) => void;
  onFailure: (text: string) => void;
}

export function PrototypeFrame(props: Props) {
  const latest = useRef(props);
  latest.current = props;
  const inside = useSignal<MessagePort>();
  const token = useRef(crypto.getRandomValues(new Uint32Array(4)).join("-")).current;

  function receive({ data }: MessageEvent): void {
    const parsed = v.safeParse(FromFrameSchema, data);
    if (parsed.success) latest.current.onMessage(parsed.output);
  }

  useEffect(() => {
    // The script inside offers a new port each time that the prototype reloads itself.
    function takePort({ data, ports: [port] }: MessageEvent): void {
      if (data !== token || !port) return;
      inside.value?.close();
      port.onmessage = receive;
      inside.value = port;
    }
    addEventListener("message", takePort);
    return () => removeEventListener("message", takePort);
  }, []);

  const port = inside.value;
  useEffect(() => port?.postMessage(props.view), [port, JSON.stringify(props.view)]);

  async function start({ contentWindow }: HTMLIFrameElement): Promise<void> {
    const response = await fetch(insideAddress);
    if (!response.ok) throw new Error("cueloop has been upgraded. Reload the page.");
    const { html, blocked } = preparePage(props.source, await response.text(), token);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = receive;
    contentWindow?.postMessage(html, "*", [port2]);
    for (const what of blocked) latest.current.onMessage({ type: "blocked", what });
  }

  return (
    <iframe
      title="Prototype"
      src="/sandbox.html"
      sandbox="allow-scripts allow-forms"
      onLoad={({ currentTarget }) =>
        void start(currentTarget).catch((error: unknown) =>
          latest.current.onFailure(`The prototype could not be started. ${errorText(error)}`),
        )
      }
    />
  );
}

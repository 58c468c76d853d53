/** While the person is pointing, this takes the mouse, the touches and the keys from the prototype. Scrolling still works. */
import type { FromFrame } from "../messages.ts";
import { describeElement } from "./describe.ts";
import type { Overlay } from "./overlay.ts";

/** A finger that moves further than this is scrolling. */
const TAP_PX = 10;
const CANCELLED = ["mousedown", "mouseup", "click", "auxclick", "dblclick", "dragstart", "touchend"];
const SCROLLING = ["touchstart", "touchmove"];

interface Parts {
  isPointing: () => boolean;
  overlay: Overlay;
  send: (message: FromFrame) => void;
}

/** The parts of an icon mean little by themselves, so one stands for the control that it is in. */
function elementAt({ clientX, clientY }: PointerEvent): Element | undefined {
  const element = document.elementFromPoint(clientX, clientY) ?? undefined;
  return element?.closest("svg")?.closest("a, button") ?? element;
}

function nextElement(from: Element | undefined, direction: number): Element | undefined {
  const shown = [...document.body.querySelectorAll("*")].filter(
    (element) => element.getClientRects().length > 0,
  );
  return from ? (shown[shown.indexOf(from) + direction] ?? from) : shown[0];
}

export function listenForPointing({ isPointing, overlay, send }: Parts): void {
  function take<Type extends keyof WindowEventMap>(
    type: Type,
    handle: (event: WindowEventMap[Type]) => void,
  ) {
    const listener = (event: WindowEventMap[Type]) => {
      if (!isPointing() || !event.isTrusted) return;
      event.stopImmediatePropagation();
      handle(event);
    };
    addEventListener(type, listener, { capture: true, passive: SCROLLING.includes(type) });
  }
  for (const type of CANCELLED) take(type as "click", (event) => event.cancelable && event.preventDefault());
  for (const type of SCROLLING) take(type as "touchstart", () => {});

  // A disabled control is given no click, but it is given these.
  let pressed: PointerEvent | undefined;
  take("pointerdown", (event) => (pressed = event));
  take("pointermove", (event) => event.pointerType === "mouse" && overlay.pointAt(elementAt(event)));
  take("pointerout", (event) => event.relatedTarget ?? overlay.pointAt(undefined));
  take("pointerup", (event) => {
    const { clientX: x, clientY: y, button } = event;
    if (!pressed || button !== 0 || Math.hypot(x - pressed.clientX, y - pressed.clientY) > TAP_PX) return;
    const id = overlay.markerAt(x, y);
    const element = elementAt(event);
    if (id !== undefined) send({ type: "marker", id });
    else if (element) send(describeElement(element));
  });

  take("keydown", (event) => {
    const from = overlay.pointed();
    const direction = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[event.key];
    if (direction) {
      const next = nextElement(from, direction);
      next?.scrollIntoView({ block: "nearest" });
      overlay.pointAt(next);
    } else if (event.key === "Enter" || event.key === "c") {
      if (from) send(describeElement(from));
    } else if (event.key === "Escape") send({ type: "escape" });
    else return;
    event.preventDefault();
  });
}

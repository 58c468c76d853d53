/** Draws over the prototype: a box round the element that is pointed at, and a numbered marker on each commented one. */
import type { FrameView } from "../messages.ts";
import { findElement } from "./describe.ts";

const MARKER_PX = 24;
const STYLE = `
  div { position: fixed; box-sizing: border-box; }
  .box { border: 2px solid #4049cc; border-radius: 3px; outline: 1px solid white; background: #4049cc22; }
  .marker { width: ${MARKER_PX}px; height: ${MARKER_PX}px; border: 2px solid white; border-radius: 12px 12px 12px 2px;
    background: #4049cc; color: white; font: 600 12px/20px system-ui, sans-serif; text-align: center; box-shadow: 0 1px 4px #0006; }`;

export type Overlay = ReturnType<typeof createOverlay>;

export function createOverlay() {
  const host = document.createElement("cueloop-overlay");
  host.style.cssText = "all: initial; position: fixed; z-index: 2147483647; pointer-events: none";
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  const part = (className: string, textContent = "") =>
    Object.assign(document.createElement("div"), { className, textContent });
  const box = part("box");
  let view: FrameView = { isPointing: false, markers: [] };
  let markers: { id: string; selector: string; badge: HTMLElement }[] = [];
  let pointed: Element | undefined;
  let frame = 0;

  /** A page moves its elements in ways that no event tells of, so they are measured for each frame that has any to show. */
  function draw(): void {
    cancelAnimationFrame(frame);
    const boxed = pointed ?? findElement(view.current);
    if (!boxed && markers.length === 0) return host.remove();
    if (!host.isConnected) document.documentElement.append(host);
    const { left = 0, top = 0, width = 0, height = 0 } = boxed?.getBoundingClientRect() ?? {};
    box.hidden = width + height === 0;
    box.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    const counts = new Map<Element | undefined, number>();
    for (const { selector, badge } of markers) {
      const element = findElement(selector);
      const [area] = element?.getClientRects() ?? [];
      const earlier = counts.get(element) ?? 0;
      counts.set(element, earlier + 1);
      badge.hidden = !area || area.bottom < 0;
      if (!area) continue;
      const right = Math.min(area.right + MARKER_PX / 2, document.documentElement.clientWidth);
      badge.style.left = `${Math.max(0, right - MARKER_PX * (earlier + 1))}px`;
      badge.style.top = `${Math.max(0, area.top - MARKER_PX / 2)}px`;
    }
    frame = requestAnimationFrame(draw);
  }

  // A phone's keyboard takes room away.
  addEventListener("resize", () => findElement(view.current)?.scrollIntoView({ block: "nearest" }));

  return {
    show(next: FrameView): void {
      if (next.current !== view.current) findElement(next.current)?.scrollIntoView({ block: "nearest" });
      if (next.current !== view.current || !next.isPointing) pointed = undefined;
      view = next;
      markers = view.markers.map(({ id, selector, label }) => ({
        id,
        selector,
        badge: part("marker", label),
      }));
      root.replaceChildren(box, ...markers.map(({ badge }) => badge));
      draw();
    },
    pointAt(element: Element | undefined): void {
      pointed = element;
      draw();
    },
    pointed: () => pointed,
    /** Returns the id of the comment whose marker is at this place. */
    markerAt: (x: number, y: number) =>
      markers.find(({ badge }) => {
        const { left, right, top, bottom } = badge.getBoundingClientRect();
        return left <= x && x < right && top <= y && y < bottom;
      })?.id,
  };
}

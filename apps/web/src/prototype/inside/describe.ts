/** Names an element so that an agent can find it. */
import { LINE_ATTRIBUTE } from "../markup.ts";
import type { PickedElement } from "../messages.ts";

const MAX_TEXT_CHARS = 200;
const MAX_CLASSES = 2;

function stepTo(element: Element): string {
  const id = element.getAttribute("id");
  if (id && document.querySelectorAll(`#${CSS.escape(id)}`).length === 1) return `#${CSS.escape(id)}`;
  const classes = [...element.classList].filter((name) => name === CSS.escape(name)).slice(0, MAX_CLASSES);
  const step = [CSS.escape(element.localName), ...classes].join(".");
  const siblings = [...(element.parentElement?.children ?? [])];
  if (!siblings.some((other) => other !== element && other.matches(step))) return step;
  const alike = siblings.filter(({ localName }) => localName === element.localName);
  return `${step}:nth-of-type(${alike.indexOf(element) + 1})`;
}

/** Returns the shortest path of steps that fits this element alone. */
function selectorOf(element: Element): string {
  let selector = stepTo(element);
  for (let above = element.parentElement; above; above = above.parentElement) {
    if (document.querySelectorAll(selector).length === 1) break;
    selector = `${stepTo(above)} > ${selector}`;
  }
  return selector;
}

export function describeElement(element: Element): PickedElement {
  const shown = element instanceof HTMLElement ? element.innerText : element.textContent;
  const labels = ["aria-label", "alt", "placeholder", "title"].map((name) => element.getAttribute(name));
  const text = [shown, ...labels].find((words) => words?.trim()) ?? "";
  return {
    type: "picked",
    selector: selectorOf(element),
    text: text.replace(/\s+/g, " ").trim().slice(0, MAX_TEXT_CHARS),
    line: Number(element.getAttribute(LINE_ATTRIBUTE)) || undefined,
  };
}

/** A comment's selector may have been typed by hand, and so may not be one. */
export function findElement(selector: string | undefined): Element | undefined {
  try {
    return (selector && document.querySelector(selector)) || undefined;
  } catch {
    // The text is not a selector.
    return undefined;
  }
}

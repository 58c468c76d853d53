import { signal } from "@preact/signals";

const query = matchMedia("(width < 800px)");

/** Whether the window has room for only one column. The style sheets use the same width. */
export const isPhone = signal(query.matches);
query.addEventListener("change", ({ matches }) => (isPhone.value = matches));

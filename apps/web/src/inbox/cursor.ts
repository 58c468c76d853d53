/** The entry that the keys act on, and that a wide window shows beside the list. */
import type { InboxEntry } from "@cueloop/view-model/internal";
import { computed, effect, signal } from "@preact/signals";
import { navigate, route } from "../router.ts";
import { idOf, isLoaded, shown } from "./store.ts";

const cursorId = signal<string>();
let lastIndex = 0;

/** The agent that the address names, or else the entry under the cursor. */
export const currentId = computed(() => (route.value.page === "agent" ? route.value.id : cursorId.value));

// The cursor stays on its entry, so that a key never lands on a row that slid under it.
effect(() => {
  const index = shown.value.findIndex((entry) => idOf(entry) === currentId.value);
  if (index >= 0) lastIndex = index;
  if (index < 0 && !isLoaded.value) return;
  const entry = shown.value[Math.min(lastIndex, shown.value.length - 1)];
  cursorId.value = entry && idOf(entry);
});

export function pointAt(entry: InboxEntry): void {
  cursorId.value = idOf(entry);
}

/** Moving over an agent does not open it, which would mark it as seen and so move its row. */
export function moveCursor(rows: number): void {
  const list = shown.peek();
  const index = list.findIndex((entry) => idOf(entry) === currentId.peek());
  const entry = list[Math.max(0, Math.min(index + rows, list.length - 1))];
  if (!entry) return;
  navigate("/", { replace: true });
  pointAt(entry);
}

/** Keeps what the person has typed in this browser, so that it survives a reload and a lost connection. */
import { type Signal, signal } from "@preact/signals";
import { showToast } from "./notice.tsx";

const PREFIX = "cueloop.draft.v1:";
const storage = openStorage();
const drafts = new Map<string, Signal<string>>();

function openStorage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    // The browser's settings forbid storage, so a draft lasts only as long as the page.
    return undefined;
  }
}

/** Returns the one signal for this key. Setting it stores the text, and an empty text removes the draft. */
export function draftOf(key: string): Signal<string> {
  const known = drafts.get(key);
  if (known) return known;
  const draft = signal(storage?.getItem(PREFIX + key) ?? "");
  drafts.set(key, draft);
  draft.subscribe((text) => store(key, text));
  return draft;
}

export function draftKeys(): string[] {
  return Object.keys(storage ?? {}).flatMap((key) =>
    key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
  );
}

function store(key: string, text: string): void {
  try {
    if (text === "") storage?.removeItem(PREFIX + key);
    else storage?.setItem(PREFIX + key, text);
  } catch {
    showToast("This browser's storage is full, so a reload would lose what you are typing.", "warning");
  }
}

// Another tab has changed a draft.
addEventListener("storage", ({ key, newValue }) => {
  const draft = key?.startsWith(PREFIX) ? drafts.get(key.slice(PREFIX.length)) : undefined;
  if (draft) draft.value = newValue ?? "";
});

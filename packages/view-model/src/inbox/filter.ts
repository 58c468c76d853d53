/** Keeps the entries that hold every word. The note is not searched, or rows would come and go as agents print. */
import type { InboxEntry } from "./entries.ts";

export function filterEntries(entries: InboxEntry[], filter: string): InboxEntry[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return entries;
  return entries.filter(({ item, state, urgency, unseen, kind, title, workspace, branch, id, key }) => {
    const more =
      item.type === "pane"
        ? [item.pane.state, item.pane.agent.kind, item.pane.sessionName, item.pane.windowName]
        : [key];
    const text = [
      item.type,
      state,
      urgency,
      unseen ? "unseen" : "",
      kind,
      title,
      workspace,
      branch,
      id,
      ...more,
    ]
      .join(" ")
      .toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

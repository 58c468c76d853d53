/** Turns the words of a text box into the Annotation that `session.annotate` takes. */
import type { Annotation, NewAnnotation } from "@cueloop/schema";
import type { DraftTarget } from "./draft-target.ts";

const NO_ANCHOR = { quote: "", prefix: "", suffix: "" };

/** `existing` is the Annotation that is edited or replied to, and `id` is the id for a new one. */
export function annotationFor(
  target: DraftTarget,
  { id, body, existing }: { id: string; body: string; existing?: Annotation },
): NewAnnotation {
  const fresh = { id, kind: "comment", body };
  if (target.type === "comment" && target.location) {
    const { location, anchor, outside, added } = target;
    if (added) fresh.body = `On the text that I added here:\n${added.replace(/^/gm, "> ")}\n\n${body}`;
    // The daemon takes a line outside the diff's hunks only when it is told that the file is meant.
    const file = {
      kind: "file",
      path: location.path,
      rev: location.side === "old" ? "head" : "worktree",
    } as const;
    return { ...fresh, location, anchor, ...(outside && { target: file }) };
  }
  // If someone has deleted that Annotation meanwhile, the words are kept as a comment on the whole review.
  if (!existing) return { ...fresh, anchor: NO_ANCHOR };
  return target.type === "edit"
    ? { ...existing, body, resolution: undefined }
    : { ...fresh, replyTo: existing.id };
}

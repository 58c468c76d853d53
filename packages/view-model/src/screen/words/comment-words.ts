/** The words above a text box, and those beside a comment's author. */
import { type Comment, isAddressed } from "@cueloop/review";
import { formatLocation } from "@cueloop/review/internal";
import type { Annotation } from "@cueloop/schema";
import { PASSED_ON_KIND } from "@cueloop/schema/internal";
import { commentStatus } from "../../comments/describe.ts";
import type { DraftTarget } from "../../comments/draft-target.ts";
import type { Line } from "../../content/content.ts";
import { baseName } from "../../text/words.ts";
import type { ReviewState } from "../state.ts";

/** Puts words in quotation marks, and shortens them to what the front end has room for. */
type Quoter = (words: string) => string;

export function textBoxHeading(
  target: DraftTarget,
  { content, thread }: ReviewState,
  quoted: Quoter,
): string {
  if (target.type !== "comment") return target.type === "edit" ? "Edit" : "Reply";
  if (thread.reviewThreads?.threads.some(({ id }) => id === target.findingId))
    return "Pass the thread on, with your words for the agent";
  if (target.findingId !== undefined) return "Accept the finding in your words";
  const { location, anchor, contentId } = target;
  if (!location) return "Comment on the whole review";
  const path = content.isDiff ? location.path : baseName(location.path);
  const side = contentId ? " (earlier round)" : location.side === "old" ? " (old side)" : "";
  return `Comment on ${anchor ? `${quoted(anchor.quote)} in ` : ""}${formatLocation({ ...location, path })}${side}`;
}

/** `lines` are those that the comment is shown under. `showsQuote` is true when they are not the lines that it is about. */
export function annotationFacts(
  annotation: Annotation,
  comment: Comment,
  { thread, content }: ReviewState,
  lines: Line[],
  quoted: Quoter,
): { tags: string[]; showsQuote: boolean } {
  const { kind, location, anchor, orphan } = annotation;
  const isRoot = annotation === comment.root;
  const onItsLine = lines.length > 0;
  const words = anchor.quote.trim();
  const onWords =
    onItsLine &&
    !orphan &&
    words !== "" &&
    location?.endLine === undefined &&
    !lines.some(({ text }) => text.trim() === words);
  const wasWholeLine = /^\n+$/.test(anchor.prefix.slice(-1) + anchor.suffix.slice(0, 1));
  const onItsFile = content.files.some(({ path }) => path === location?.path);
  const lineNumbers =
    location?.endLine === undefined ? `line ${location?.line}` : `lines ${location.line}-${location.endLine}`;
  const place =
    content.isDiff && location
      ? formatLocation({ ...location, path: onItsFile ? baseName(location.path) : location.path })
      : lineNumbers;
  const tags = [
    kind === PASSED_ON_KIND ? "passed on" : kind !== "comment" && kind,
    anchor.selector,
    onWords && `${wasWholeLine ? "was" : "on"} ${quoted(words)}`,
    onItsLine && location?.endLine !== undefined && lineNumbers,
    lines.length !== 1 && content.isDiff && location?.side === "old" && "old side",
    !onItsLine && location && (location.line !== undefined || orphan) && `${orphan ? "was on " : ""}${place}`,
    commentStatus(comment, thread),
  ].flatMap((tag) => (isRoot && tag) || []);
  if (thread.message && annotation.author === undefined && thread.unsentIds?.includes(annotation.id))
    tags.push("not sent");
  const showsQuote =
    isRoot &&
    (!onItsLine || (orphan === true && !isAddressed(annotation))) &&
    words !== "" &&
    anchor.quote !== location?.path;
  return { tags, showsQuote };
}

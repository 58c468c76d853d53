/** Writes a review as the texts that GitHub takes, and the hidden marks by which those are found again. */
import { formatLocation, FULL_QUOTE, quoteLines } from "@cueloop/review/internal";
import type { PullRequestReview } from "@cueloop/schema";

type LineComment = PullRequestReview["comments"][number];

/** Where the line comments go: to their `lines`, or into the review's `text`. */
export type Layout = "lines" | "text";

/** GitHub refuses a longer review or comment. */
const MAX_BODY_CHARS = 65_536;
/** The rest is left for the marks and the line that names the commit. */
const MAX_PART_CHARS = MAX_BODY_CHARS - 1000;

/** A text to post, which holds its `mark`. */
export interface Part {
  body: string;
  mark: string;
}

/** GitHub hides this comment. It lets cueloop find a text again when the reply to the post was lost. */
export function markOf(messageId: string, detail?: string): string {
  return `<!-- cueloop ${messageId}${detail ? ` ${detail}` : ""} -->`;
}

/** Reads from a posted review how it was laid out, and the marks of the comments that continue it. */
export function readMarks(messageId: string, body: string): { layout: Layout; laterMarks: string[] } {
  const count = Number(/<!-- cueloop \S+ has (\d{1,4}) parts -->/.exec(body)?.[1] ?? 1);
  return {
    layout: body.includes(markOf(messageId, "in text")) ? "text" : "lines",
    laterMarks: Array.from({ length: count - 1 }, (_, index) => markOf(messageId, `part ${index + 2}`)),
  };
}

/** `first` is the review's own text. What does not fit there is in `later`, to be posted as comments. */
export function layOut(
  review: PullRequestReview,
  layout: Layout,
): { first: string; later: Part[]; atLines: LineComment[] } {
  const { messageId, comments } = review;
  const fitsLine = ({ body }: LineComment) => layout === "lines" && body.length <= MAX_BODY_CHARS;
  const inText = comments.filter((comment) => !fitsLine(comment));
  const [opening, ...rest] = split(reviewText(review, inText));
  const ending = [
    rest.length > 0 && "_This review continues in the comments that follow._",
    commitLine(review),
    markOf(messageId),
    layout === "text" && markOf(messageId, "in text"),
    rest.length > 0 && markOf(messageId, `has ${rest.length + 1} parts`),
  ];
  return {
    first: paragraphs([opening, ...ending]),
    later: rest.map((text, index) => aPart(text, markOf(messageId, `part ${index + 2}`))),
    atLines: comments.filter(fitsLine),
  };
}

/** Returns line comments as texts of their own, for a review that GitHub took without them. */
export function asParts(messageId: string, comments: LineComment[]): Part[] {
  return split(paragraphs(comments.map(describeComment))).map((text, index) =>
    aPart(text, markOf(messageId, `lines ${index + 1}`)),
  );
}

/** Returns the whole review as one Markdown text with no marks, for a person to paste. */
export function reviewAsMarkdown(review: PullRequestReview): string {
  return paragraphs([reviewText(review, review.comments), commitLine(review)]);
}

function reviewText({ body, outcome }: PullRequestReview, inText: LineComment[]): string {
  const summary = body || (outcome === "approved" ? "Approved." : "Changes requested.");
  return paragraphs([summary, ...inText.map(describeComment)]);
}

function commitLine({ outcome, headCommit }: PullRequestReview): string | undefined {
  return headCommit && `_${outcome === "approved" ? "Approved" : "Reviewed"} at commit ${headCommit}._`;
}

function describeComment(comment: LineComment): string {
  const { side, quote, body } = comment;
  const place = `**${formatLocation(comment)}**${side === "old" ? " (old side)" : ""}`;
  return paragraphs([place, quote && quoteLines(quote, FULL_QUOTE), body]);
}

const aPart = (text: string, mark: string): Part => ({ body: paragraphs([text, mark]), mark });

const paragraphs = (texts: (string | false | undefined)[]) => texts.filter(Boolean).join("\n\n");

/** Cuts after a paragraph or a line where the second half of a part has one, and never within a character. */
function split(text: string): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > MAX_PART_CHARS) {
    const most = rest.slice(0, MAX_PART_CHARS).replace(/[\uD800-\uDBFF]$/, "");
    const ends = ["\n\n", "\n"].map((gap) => most.lastIndexOf(gap) + gap.length);
    const end = ends.find((at) => at > MAX_PART_CHARS / 2) ?? most.length;
    parts.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...parts, rest];
}

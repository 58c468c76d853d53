/** The lists that a person picks from: files, headings, comments and canned comments. */
import type { Comment } from "@cueloop/review";
import type { CannedComment } from "../../comments/canned.ts";
import { authorLabel, commentLocation, commentsInOrder, commentStatus } from "../../comments/describe.ts";
import type { ReviewFile } from "../../content/content.ts";
import { type Section, sectionIndex } from "../layout/positions.ts";
import { lineAt, type Mode, type ReviewState, type ReviewStep } from "../state.ts";
import { toAnnotation, toHeading, toSection } from "./move.ts";
import { commentTargetHere } from "./text-box.ts";

export type PickingMode = Mode & { type: "picking" };

export interface ListEntry {
  /** The text that a picker's filter searches. */
  text: string;
  subject:
    | { type: "file"; file: ReviewFile; section: Section }
    /** `indent` counts the levels below the document's shallowest heading. */
    | { type: "heading"; indent: number }
    | { type: "comment"; comment: Comment; place: string; label: string }
    | { type: "canned"; canned: CannedComment };
  /** True for the file or heading that the cursor is in. */
  current?: boolean;
  choose(state: ReviewState): ReviewStep;
}

export const LIST_TITLES = { annotations: "Comments", outline: "Go to", actions: "Canned comments" };

export function entriesOf(state: ReviewState, list: PickingMode["list"]): ListEntry[] {
  if (list === "annotations") return commentEntries(state);
  if (list === "outline") return state.content.isDiff ? fileEntries(state) : headingEntries(state);
  return state.canned.map((canned) => ({
    text: `/${canned.name} ${canned.body}`,
    subject: { type: "canned", canned },
    choose: (now) => ({
      state: now,
      effect: { type: "save-comment", target: commentTargetHere(now).target, body: canned.body },
    }),
  }));
}

/** The entries that hold every typed word, in any case. */
export function matchingEntries(state: ReviewState, { list, filter }: PickingMode): ListEntry[] {
  const words = filter.text.toLowerCase().split(/\s+/);
  return entriesOf(state, list).filter(({ text }) => {
    const lowered = text.toLowerCase();
    return words.every((word) => lowered.includes(word));
  });
}

/** Until something is typed, a digit picks a canned comment. */
export const isNumbered = ({ list, filter }: PickingMode) => list === "actions" && filter.text === "";

function fileEntries({ sections, cursor }: ReviewState): ListEntry[] {
  return sections.flatMap((section, index): ListEntry | [] => {
    const { file } = section;
    if (!file) return [];
    return {
      text: file.path,
      subject: { type: "file", file, section },
      current: index === sectionIndex(cursor),
      choose: (now) => ({ state: toSection(now, now.sections[index]) }),
    };
  });
}

function headingEntries(state: ReviewState): ListEntry[] {
  const { headings } = state.content;
  const at = lineAt(state, state.cursor)?.at ?? 0;
  const here = headings.findLast(({ line }) => line <= at);
  const shallowest = headings.reduce((least, { depth }) => Math.min(least, depth), Infinity);
  return headings.map((heading) => ({
    text: heading.text,
    subject: { type: "heading", indent: heading.depth - shallowest },
    current: heading === here,
    choose: (now) => ({ state: toHeading(now, heading.line) }),
  }));
}

function commentEntries({ thread, content }: ReviewState): ListEntry[] {
  return commentsInOrder(thread, content).map((comment) => {
    const { root, replies } = comment;
    const place = commentLocation(root, content) ?? "the review";
    const status = commentStatus(comment, thread);
    const label = `${authorLabel(root, thread)}${status ? ` (${status})` : ""}: `;
    return {
      text: [place, label, root.body, ...replies.map(({ body }) => body)].join(" "),
      subject: { type: "comment", comment, place, label },
      choose: (now) => ({ state: toAnnotation(now, root.id) }),
    };
  });
}

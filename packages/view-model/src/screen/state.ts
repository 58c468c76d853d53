/** What the review screen knows, in a terminal or a browser. Everything that it draws follows from this. */
import type { Annotation, Draft, Outcome, Rejection, Side, ThreadDiscussion } from "@cueloop/schema";
import type { Finding } from "@cueloop/schema/internal";
import type { CannedComment } from "../comments/canned.ts";
import type { DraftTarget } from "../comments/draft-target.ts";
import type { Line, ReviewContent, Scope } from "../content/content.ts";
import type { LineRange } from "../layout/items.ts";
import type { Tone } from "../text/marks.ts";
import type { WriteRequest } from "./daemon/write.ts";
import { keyLabel } from "./keymap.ts";
import type { ReviewAction, ReviewKeys } from "./keys.ts";
import { type DisplayOptions, itemAt, type Sections } from "./layout/positions.ts";
import type { Size, Viewport } from "./layout/viewport.ts";
import type { SyntaxMark } from "./syntax/marks.ts";

/** A text box, as a value. */
export interface Editor {
  text: string;
  /** An offset into `text`. */
  caret: number;
}

export function editorWith(text: string): Editor {
  return { text, caret: text.length };
}

export type Mode =
  | { type: "reading" }
  | { type: "writing"; target: DraftTarget; draftKey: string; position: number; editor: Editor }
  /** `chosen` is set once the person has pressed Tab, and lasts only while the card is open. */
  | { type: "verdict"; draftKey: string; editor: Editor; chosen?: Outcome | "nothing" }
  | { type: "searching"; editor: Editor }
  | { type: "filtering"; editor: Editor }
  /** `index` counts the entries that pass the filter. */
  | { type: "picking"; list: "annotations" | "outline" | "actions"; filter: Editor; index: number }
  | { type: "help"; firstRow: number };

/** A change to the Thread. `u` undoes one by applying another that is its inverse. */
export type UndoableChange =
  /** `contentId` names the text that its lines are counted in. */
  | { type: "annotate"; annotation: Annotation; contentId?: string }
  /** With a `draft`, the removed comment's text shows as a draft for the rest of the round. */
  | { type: "remove"; annotation: Annotation; draft?: Draft }
  | { type: "finding"; findingId: string; status: Finding["status"] }
  | { type: "working-copy"; text: string }
  | { type: "cut-block"; blockIndex: number }
  | { type: "curate"; rejections: Rejection[] };

export type ReviewEffect =
  | { type: "save-comment"; target: DraftTarget; body: string; draftKey?: string }
  | { type: "keep-draft"; draft: Draft }
  | { type: "change"; change: UndoableChange; done: string }
  | { type: "undo"; change: UndoableChange }
  | { type: "viewed"; path: string; viewed: boolean }
  | { type: "open-lines"; path: string; ranges: LineRange[] }
  | { type: "show"; scope: Scope }
  | { type: "step-turn"; direction: 1 | -1 }
  | { type: "write"; request: WriteRequest }
  | { type: "start-critique" }
  | { type: "stop-critique" }
  | { type: "edit-document" }
  | { type: "edit-draft" }
  | { type: "send-verdict"; outcome: Outcome; draft: Draft }
  | { type: "show-delivery" }
  | { type: "show-checks" }
  /** Without a `name`, every failed check is added. */
  | { type: "add-failures"; name?: string }
  | { type: "quit" };

export interface ReviewStep {
  state: ReviewState;
  effect?: ReviewEffect;
}

export interface ReviewState {
  viewport: Viewport;
  size: Size;
  notice?: { text: string; style: Tone };
  thread: ThreadDiscussion;
  content: ReviewContent;
  display: DisplayOptions;
  /** The sections are computed from the three fields above and the screen's size. */
  sections: Sections;
  keys: ReviewKeys;
  canned: CannedComment[];
  /** Syntax colours. They are filled in after each paint, for the lines on and near the screen. */
  colours: WeakMap<Line, SyntaxMark[]>;
  cursor: number;
  /** Which of two lines that stand side by side the cursor is on. */
  side: Side;
  /** The other end of the selection. */
  selectedFrom?: number;
  /** The selected words of the cursor's line, as offsets. */
  words?: [start: number, end: number];
  /** Set while a document is shown as whole blocks. The cursor then stands for all the lines of its block. */
  blockLinesOf?: (line: Line) => Line[];
  /** Where the shown part of the cursor's line starts, if it is too long to show whole. */
  lineOffset?: number;
  /** The Annotation that `}` or `{` last went to, or the machine's note that `)` or `(` did. */
  focusedId?: string;
  /** The first row on screen: an item, and how many of its rows are above the edge. */
  top: { position: number; row: number };
  /** Cells that have scrolled out to the left, when lines do not wrap. */
  scrolled: number;
  mode: Mode;
  query?: string;
  /** The notices about an agent's changes name all of their files, and not only the first few. */
  unfoldsNotices?: boolean;
  undo: UndoableChange[];
  connection: "connected" | "lost" | "deleted";
}

export const READING: Mode = { type: "reading" };

export function withNotice(
  state: ReviewState,
  text: string,
  style: "warning" | "accent" = "warning",
): ReviewState {
  return { ...state, notice: { text, style } };
}

/** Returns the label of an action's first key, for use in a hint. */
export function keyFor({ keys }: ReviewState, action: ReviewAction): string {
  return keyLabel(keys[action].keys[0] ?? `the key of keys.${action}`);
}

export function lineAt({ sections, side }: ReviewState, position: number): Line | undefined {
  const item = itemAt(sections, position);
  if (item?.kind !== "line") return undefined;
  return (side === "old" && item.paired && item.counterpart) || item.line;
}

/** Returns the source lines at a position: one line, or all the lines of a joined paragraph. */
export function linesAt(state: ReviewState, position: number): Line[] {
  const item = itemAt(state.sections, position);
  return item?.kind === "line" ? (item.joinedLines ?? [lineAt(state, position) ?? item.line]) : [];
}

/** Every Annotation of the files that show, in reading order, with the item that it hangs from. */
export function annotationsInOrder({
  sections,
}: ReviewState): { position: number; annotation: Annotation }[] {
  return sections
    .filter(({ discussion }) => discussion.comments.length > 0)
    .flatMap((section) =>
      [...section.layout().discussions]
        .sort(([a], [b]) => a - b)
        .flatMap(([index, { comments }]) =>
          comments.flatMap(({ root, replies }) =>
            [root, ...replies].map((annotation) => ({ position: section.start + index, annotation })),
          ),
        ),
    );
}

/** Says whether the person is typing or selecting. A new revision is held back until they have finished. */
export function isMidEdit({ mode, selectedFrom, words }: ReviewState): boolean {
  const choosing = mode.type === "picking" && mode.list === "actions";
  return (
    mode.type === "writing" ||
    mode.type === "verdict" ||
    choosing ||
    selectedFrom !== undefined ||
    words !== undefined
  );
}

export function unselected(state: ReviewState): ReviewState {
  return { ...state, selectedFrom: undefined, words: undefined };
}

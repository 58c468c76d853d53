/** What the review screen knows. Everything that it draws follows from this. */
import type { Annotation, Draft, Outcome, Rejection, Side, ThreadDiscussion } from "@cueloop/schema";
import { keyLabel } from "../keymap.ts";
import type { ScreenState, Step } from "../screen.ts";
import type { Editor } from "../text/editor.ts";
import type { Mark } from "../text/styled.ts";
import type { CannedComment } from "./canned.ts";
import type { ReviewAction, ReviewKeys } from "./keys.ts";
import type { Range } from "./items.ts";
import type { Line, Material, Scope } from "./material/material.ts";
import type { Purpose } from "./purpose.ts";
import { itemAt, type Reading, type Sheet } from "./sheet.ts";

export type Mode =
  | { type: "reading" }
  | { type: "writing"; purpose: Purpose; draftKey: string; spot: number; editor: Editor }
  /** `chosen` is set once the person has pressed Tab, and lasts only while the card is open. */
  | { type: "verdict"; draftKey: string; editor: Editor; chosen?: Outcome | "nothing" }
  | { type: "searching"; editor: Editor }
  | { type: "filtering"; editor: Editor }
  /** `index` counts the entries that pass the filter. */
  | { type: "picking"; list: "annotations" | "outline" | "actions"; filter: Editor; index: number }
  | { type: "help"; firstRow: number };

/** A change to the Thread that has an inverse, which is what `u` makes. */
export type Change =
  /** `contentId` names the text that its lines are counted in. */
  | { type: "annotate"; annotation: Annotation; contentId?: string }
  /** With a `draft`, the words show as that for the rest of the round. */
  | { type: "remove"; annotation: Annotation; draft?: Draft }
  | { type: "working-copy"; text: string }
  | { type: "curate"; rejections: Rejection[] };

export type ReviewEffect =
  | { type: "save"; purpose: Purpose; body: string; draftKey?: string }
  | { type: "keep-draft"; draft: Draft }
  | { type: "change"; change: Change; done: string }
  | { type: "undo"; change: Change }
  | { type: "viewed"; path: string; viewed: boolean }
  | { type: "open-lines"; path: string; ranges: Range[] }
  | { type: "show"; scope: Scope }
  | { type: "edit-document" }
  | { type: "edit-draft" }
  | { type: "send"; outcome: Outcome; draft: Draft }
  | { type: "deliver" }
  | { type: "quit" };

export type ReviewStep = Step<ReviewState, ReviewEffect>;

export interface ReviewState extends ScreenState {
  thread: ThreadDiscussion;
  material: Material;
  reading: Reading;
  /** Follows from the three above and the size. */
  sheet: Sheet;
  keys: ReviewKeys;
  canned: CannedComment[];
  /** Filled in after each paint, for the lines near the screen. */
  colours: WeakMap<Line, Mark[]>;
  cursor: number;
  /** Which of two lines that stand side by side the cursor is on. */
  side: Side;
  /** The other end of the selection. */
  selectedFrom?: number;
  /** The selected words of the cursor's line, as offsets. */
  words?: [start: number, end: number];
  /** Where the shown part of the cursor's line starts, if it is too long to show whole. */
  lineOffset?: number;
  /** The Annotation that `}` or `{` last went to. */
  focusedId?: string;
  /** The first row on screen: an item, and how many of its rows are above the edge. */
  top: { spot: number; row: number };
  /** Cells that have scrolled out to the left, when lines do not wrap. */
  scrolled: number;
  mode: Mode;
  query?: string;
  undo: Change[];
  link: "connected" | "lost" | "deleted";
}

export const READING: Mode = { type: "reading" };

export function tell(state: ReviewState, text: string, style: "warning" | "accent" = "warning"): ReviewState {
  return { ...state, notice: { text, style } };
}

/** The key to name in a hint. */
export function keyFor({ keys }: ReviewState, action: ReviewAction): string {
  return keyLabel(keys[action].keys[0] ?? `the key of keys.${action}`);
}

export function lineAt({ sheet, side }: ReviewState, spot: number): Line | undefined {
  const item = itemAt(sheet, spot);
  if (item?.kind !== "line") return undefined;
  return (side === "old" && item.paired && item.twin) || item.line;
}

/** The source lines that the cursor stands for there: one, or a whole paragraph. */
export function linesAt(state: ReviewState, spot: number): Line[] {
  const item = itemAt(state.sheet, spot);
  return item?.kind === "line" ? (item.joins ?? [lineAt(state, spot) ?? item.line]) : [];
}

/** Every Annotation of the files that show, in reading order, with the item that it hangs from. */
export function annotationsInOrder({ sheet }: ReviewState): { spot: number; annotation: Annotation }[] {
  return sheet
    .filter(({ said }) => said.comments.length > 0)
    .flatMap((section) =>
      [...section.laid().margins]
        .sort(([a], [b]) => a - b)
        .flatMap(([index, { comments }]) =>
          comments.flatMap(({ root, replies }) =>
            [root, ...replies].map((annotation) => ({ spot: section.start + index, annotation })),
          ),
        ),
    );
}

/** Whether the person is in the middle of something that a new revision would pull from under them. */
export function isOccupied({ mode, selectedFrom, words }: ReviewState): boolean {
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

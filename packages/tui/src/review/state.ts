/** What the review screen knows. Everything that it draws follows from this. */
import { type Comment, groupComments } from "@cueloop/review";
import {
  type Annotation,
  type Location,
  LocationSchema,
  type Outcome,
  type ThreadDiscussion,
} from "@cueloop/schema";
import * as v from "valibot";
import type { ScreenState } from "../screen.ts";
import type { Editor } from "../text/editor.ts";
import { findLine, type Sheet } from "./sheet.ts";

/** What some typing is for. As JSON, it is the key of that typing's draft. */
const PurposeSchema = v.variant("type", [
  v.object({ type: v.literal("comment"), location: LocationSchema }),
  v.object({ type: v.literal("edit"), id: v.string() }),
  v.object({ type: v.literal("reply"), id: v.string() }),
  v.object({ type: v.literal("summary") }),
]);
export type Purpose = v.InferOutput<typeof PurposeSchema>;

export type Mode =
  | { type: "reading" }
  | { type: "writing"; purpose: Purpose; draftKey: string; item: number; editor: Editor }
  /** `chosen` is set once the person has picked an outcome. Until then it follows the comments. */
  | { type: "verdict"; draftKey: string; editor: Editor; chosen?: Outcome }
  | { type: "searching"; editor: Editor }
  | { type: "help"; firstRow: number };

export interface PlacedDraft {
  key: string;
  body: string;
  purpose: Purpose;
  /** Its line is no longer shown. */
  stray: boolean;
}

/** What hangs under one item. */
export interface Margin {
  comments: Comment[];
  drafts: PlacedDraft[];
}

export interface ReviewState extends ScreenState {
  thread: ThreadDiscussion;
  sheet: Sheet;
  margins: Map<number, Margin>;
  cursor: number;
  /** The other end of the selection. */
  selectedFrom?: number;
  /** The Annotation that `}` or `{` last went to. */
  focusedId?: string;
  /** The first row on screen: an item, and how many of its rows are above the edge. */
  top: { item: number; row: number };
  mode: Mode;
  query?: string;
  removed: Annotation[];
  link: "connected" | "lost" | "deleted";
}

export function placeMargins(sheet: Sheet, { annotations, drafts }: ThreadDiscussion): Map<number, Margin> {
  const margins = new Map<number, Margin>();
  const at = (item: number) => {
    const margin = margins.get(item) ?? { comments: [], drafts: [] };
    margins.set(item, margin);
    return margin;
  };
  const itemsById = new Map<string, number>();
  for (const comment of groupComments(annotations)) {
    const { location, orphan } = comment.root;
    const item = itemOf(sheet, orphan && location ? { path: location.path, side: location.side } : location);
    at(item).comments.push(comment);
    for (const { id } of [comment.root, ...comment.replies]) itemsById.set(id, item);
  }
  for (const { key, body } of drafts) {
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), PurposeSchema), key);
    if (!parsed.success || parsed.output.type === "summary") continue;
    const purpose = parsed.output;
    const item =
      purpose.type === "comment" ? itemOf(sheet, purpose.location) : (itemsById.get(purpose.id) ?? 0);
    const wantsLine = purpose.type === "comment" && purpose.location.line !== undefined;
    at(item).drafts.push({
      key,
      body,
      purpose,
      stray: item === 0 || (wantsLine && sheet.items[item]?.kind !== "line"),
    });
  }
  return margins;
}

/** Under its last line; failing that, under its file's title; failing that, at the top. */
export function itemOf(sheet: Sheet, location: Location | undefined): number {
  if (!location) return 0;
  const line = findLine(sheet, location, location.endLine ?? location.line);
  return line ?? sheet.files.find(({ path }) => path === location.path)?.start ?? 0;
}

/** Every Annotation in reading order, with the item that it hangs from. */
export function annotationsInOrder({ margins }: ReviewState): { item: number; annotation: Annotation }[] {
  return [...margins]
    .sort(([a], [b]) => a - b)
    .flatMap(([item, { comments }]) =>
      comments.flatMap(({ root, replies }) => [root, ...replies].map((annotation) => ({ item, annotation }))),
    );
}

export function shownOutcome({ thread, mode }: ReviewState): Outcome {
  return (
    (mode.type === "verdict" && mode.chosen) || (thread.openComments > 0 ? "changes_requested" : "approved")
  );
}

/** Whether the person is in the middle of something that a new revision would pull from under them. */
export function isOccupied({ mode, selectedFrom }: ReviewState): boolean {
  return mode.type === "writing" || mode.type === "verdict" || selectedFrom !== undefined;
}

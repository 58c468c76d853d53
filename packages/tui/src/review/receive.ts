/** Brings what the daemon says into the screen's state, keeping the reader's place. */
import { inlineTexts, readContent } from "@cueloop/review";
import type { ThreadDiscussion } from "@cueloop/schema";
import type { Size } from "../text/row.ts";
import { buildSheet, entryOf, type Item, type Sheet } from "./sheet.ts";
import { placeMargins, type ReviewState } from "./state.ts";
import { reveal, revealNearTop } from "./viewport.ts";

export function openReviewState(thread: ThreadDiscussion, text: string, size: Size): ReviewState {
  const sheet = buildSheet(readContent(thread.artifact, text, inlineTexts));
  return reveal({
    size,
    thread,
    sheet,
    margins: placeMargins(sheet, thread),
    cursor: sheet.files[0] ? entryOf(sheet, sheet.files[0]) : 0,
    top: { item: 0, row: 0 },
    mode: { type: "reading" },
    removed: [],
    link: "connected",
  });
}

/** For a Thread whose text is the one on screen. */
export function withThread(state: ReviewState, thread: ThreadDiscussion): ReviewState {
  const next = { ...state, thread, margins: placeMargins(state.sheet, thread) };
  return state.mode.type === "writing" ? reveal(next, state.mode.item) : next;
}

export function withRevision(state: ReviewState, thread: ThreadDiscussion, text: string): ReviewState {
  const opened = openReviewState(thread, text, state.size);
  const isNewRound = thread.revision !== state.thread.revision;
  const cursor = isNewRound ? undefined : samePlace(state.sheet.items[state.cursor], opened.sheet);
  const notice = isNewRound
    ? `Round ${thread.revision} has arrived.`
    : `The ${thread.artifact.type} has changed.`;
  const next: ReviewState = { ...opened, query: state.query, notice: { text: notice, style: "accent" } };
  return cursor === undefined ? next : revealNearTop({ ...next, cursor });
}

/** In the same file, the nearest line with the same text; failing that, the nearest line. */
function samePlace(was: Item | undefined, { items, files }: Sheet): number | undefined {
  const file = files.find(({ path }) => path === was?.file?.path);
  if (!file || was?.kind !== "line") return undefined;
  const numberOf = ({ line }: Item & { kind: "line" }) => line.newLine ?? line.oldLine ?? 0;
  let best = { index: file.end - 1, distance: Infinity };
  items.slice(file.start, file.end).forEach((item, offset) => {
    if (item.kind !== "line") return;
    const distance =
      Math.abs(numberOf(item) - numberOf(was)) + (item.line.text === was.line.text ? 0 : items.length);
    if (distance < best.distance) best = { index: file.start + offset, distance };
  });
  return best.index;
}

/** Finds the notes of checks and critics on the screen, and moves between them. */
import type { MachineNote } from "../../comments/machine-notes.ts";
import { cursorStopNear } from "../layout/positions.ts";
import { reveal, withCursor } from "../layout/viewport.ts";
import { type ReviewState, unselected, withNotice } from "../state.ts";

/** Returns every note of the files that show, in reading order, with the item that it hangs from. */
export function notesInOrder({ sections }: ReviewState): { position: number; note: MachineNote }[] {
  return sections
    .filter(({ discussion }) => discussion.notes.length > 0)
    .flatMap((section) =>
      [...section.layout().discussions]
        .sort(([a], [b]) => a - b)
        .flatMap(([index, { notes }]) => notes.map((note) => ({ position: section.start + index, note }))),
    );
}

/** Returns the note of that source which has the focus, or else the first on the cursor's line. */
export function noteHere(state: ReviewState, source: MachineNote["source"]): MachineNote | undefined {
  const all = notesInOrder(state).filter(({ note }) => note.source === source);
  const focused = all.find(({ note }) => note.id === state.focusedId);
  return (focused ?? all.find(({ position }) => position === state.cursor))?.note;
}

export function toNote(state: ReviewState, direction: 1 | -1): ReviewState {
  const all = notesInOrder(state);
  const ordered = direction === 1 ? all : all.toReversed();
  const focused = ordered.findIndex(({ note }) => note.id === state.focusedId);
  const next =
    (focused < 0
      ? ordered.find(({ position }) => (position - state.cursor) * direction >= 0)
      : ordered[focused + 1]) ?? ordered[0];
  if (!next) return withNotice(state, "There is no note of a check, a critic or GitHub here.");
  const moved = withCursor(unselected(state), cursorStopNear(state.sections, next.position));
  return reveal({ ...moved, focusedId: next.note.id }, next.position);
}

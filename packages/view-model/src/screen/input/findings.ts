/** What the person does with a critic's finding. Each acts on the finding that is named, or else on the one at the cursor. */
import { findingAsComment } from "@cueloop/review/internal";
import type { Finding } from "@cueloop/schema/internal";
import { findingNoteOf } from "../../comments/machine-notes.ts";
import { keyFor, type ReviewState, type ReviewStep, unselected, withNotice } from "../state.ts";
import { noteHere, notesInOrder } from "./machine-notes.ts";
import { openTextBox } from "./text-box.ts";

function onFinding(act: (state: ReviewState, finding: Finding) => ReviewState | ReviewStep) {
  return (state: ReviewState, findingId = noteHere(state, "finding")?.subject): ReviewState | ReviewStep => {
    const { findings = [], critique } = state.thread;
    const finding = findings.find(({ id }) => id === findingId);
    if (finding) return act(state, finding);
    return withNotice(
      state,
      critique?.proposed
        ? `There is no finding on this line. Press ${keyFor(state, "next_note")} to go to the next one.`
        : "No finding is waiting.",
    );
  };
}

const decide = (status: Finding["status"], done: string) =>
  onFinding((state, { id }) => ({
    state,
    effect: { type: "change", change: { type: "finding", findingId: id, status }, done },
  }));

export const acceptFinding = decide("accepted", "It is your comment now.");

export const dismissFinding = decide("dismissed", "Dismissed.");

/** Opens the finding's words in a text box. Saving them accepts it. */
export const editFinding = onFinding((state, finding) => {
  const { id, location } = findingNoteOf(finding);
  const position = notesInOrder(state).find(({ note }) => note.id === id)?.position ?? state.cursor;
  const target = { type: "comment", location, findingId: finding.id } as const;
  return openTextBox(unselected(state), target, position, { text: findingAsComment(finding) });
});

/** Starts a critique, or stops the one that is running. */
export const toggleCritique = (state: ReviewState): ReviewStep => ({
  state,
  effect: { type: state.thread.critique?.state === "running" ? "stop-critique" : "start-critique" },
});

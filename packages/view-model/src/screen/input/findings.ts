/** What the person does with a critic's finding, or a review thread from GitHub. Each acts on the one that is named, or else on the one at the cursor. */
import { findingAsComment } from "@cueloop/review/internal";
import type { Finding } from "@cueloop/schema/internal";
import { findingNoteOf, type MachineNote, reviewThreadNoteOf } from "../../comments/machine-notes.ts";
import { waitingThreads } from "../../comments/review-thread-words.ts";
import { keyFor, type ReviewState, type ReviewStep, unselected, withNotice } from "../state.ts";
import { noteHere, notesInOrder } from "./machine-notes.ts";
import { openTextBox } from "./text-box.ts";

/** `words` is what the text box starts with, when the person accepts it in their own words. */
function onFinding(act: (state: ReviewState, note: MachineNote, words: string) => ReviewState | ReviewStep) {
  return (state: ReviewState, findingId = noteHere(state, "finding")?.subject): ReviewState | ReviewStep => {
    const { findings = [], critique } = state.thread;
    const finding = findings.find(({ id }) => id === findingId);
    if (finding) return act(state, findingNoteOf(finding), findingAsComment(finding));
    const threads = waitingThreads(state.thread);
    const thread = threads.find(({ id }) => id === findingId);
    if (thread) return act(state, reviewThreadNoteOf(thread), "");
    const waiting = critique?.proposed ? "finding" : threads.length > 0 && "thread from GitHub";
    return withNotice(
      state,
      waiting
        ? `There is no ${waiting} on this line. Press ${keyFor(state, "next_note")} to go to the next one.`
        : "No finding is waiting.",
    );
  };
}

const decide = (status: Finding["status"], forFinding: string, forThread: string) =>
  onFinding((state, { subject, isQuote }) => ({
    state,
    effect: {
      type: "change",
      change: { type: "finding", findingId: subject, status },
      done: isQuote ? forThread : forFinding,
    },
  }));

export const acceptFinding = decide(
  "accepted",
  "It is your comment now.",
  "The agent gets it with your verdict.",
);

export const dismissFinding = decide("dismissed", "Dismissed.", "Dismissed here. It stays open on GitHub.");

/** Opens a text box, and saving that accepts the finding. For a review thread, the words go along with its quote. */
export const editFinding = onFinding((state, { id, subject, location }, text) => {
  const position = notesInOrder(state).find(({ note }) => note.id === id)?.position ?? state.cursor;
  const target = { type: "comment", location, findingId: subject } as const;
  return openTextBox(unselected(state), target, position, { text });
});

/** Starts a critique, or stops the one that is running. */
export const toggleCritique = (state: ReviewState): ReviewStep => ({
  state,
  effect: { type: state.thread.critique?.state === "running" ? "stop-critique" : "start-critique" },
});

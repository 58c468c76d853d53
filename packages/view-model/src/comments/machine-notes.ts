/** A machine's note is what a program has said about a place in a review. It is shown apart from people's comments. */
import type { Location, ThreadDiscussion } from "@cueloop/schema";
import type { Finding, ReviewThread } from "@cueloop/schema/internal";
import { findingLabel, findingsInOrder, SEVERITY_TONES } from "../critique/words.ts";
import type { Tone } from "../text/marks.ts";
import { reviewThreadLabel, reviewThreadText, waitingThreads } from "./review-thread-words.ts";

export interface MachineNote {
  /** It differs from the id of every other note, and of every Annotation. */
  id: string;
  source: "check" | "finding";
  /** Set for a review thread from GitHub. People wrote it, and it is accepted or dismissed as a finding is. */
  isQuote?: true;
  /** The check's name, or the finding's id. */
  subject: string;
  /** Says who is speaking, as in `check tests`. */
  label: string;
  tone: Tone;
  body: string;
  /** Its lines are counted in the Thread's current text. Without one, the note is about the whole review. */
  location?: Location;
}

export function machineNotesOf(thread: ThreadDiscussion): MachineNote[] {
  return [
    ...checkNotesOf(thread),
    ...findingNotesOf(thread),
    ...waitingThreads(thread).map(reviewThreadNoteOf),
  ];
}

function checkNotesOf({ checkNotes = [] }: ThreadDiscussion): MachineNote[] {
  return checkNotes.map(({ check, path, line, text }, index) => ({
    id: `check ${index}`,
    source: "check",
    subject: check,
    label: `check ${check}`,
    tone: "error",
    body: text,
    location: { path, side: "new", line },
  }));
}

/** An accepted finding is shown as the comment that it became. */
function findingNotesOf({ findings = [] }: ThreadDiscussion): MachineNote[] {
  return findingsInOrder(findings.filter(({ status }) => status === "proposed")).map(findingNoteOf);
}

/** A finding whose lines have gone is shown at its file. */
export function findingNoteOf(finding: Finding): MachineNote {
  const { id, severity, body, location, orphan } = finding;
  return {
    id: `finding ${id}`,
    source: "finding",
    subject: id,
    label: findingLabel(finding),
    tone: SEVERITY_TONES[severity],
    body,
    location: location && orphan ? { path: location.path, side: location.side } : location,
  };
}

/** An outdated review thread is shown at its file. */
export function reviewThreadNoteOf(thread: ReviewThread): MachineNote {
  const { id, path, side, line, endLine, isOutdated } = thread;
  return {
    id: `finding ${id}`,
    source: "finding",
    isQuote: true,
    subject: id,
    label: reviewThreadLabel(thread),
    tone: isOutdated ? "faint" : "accent",
    body: reviewThreadText(thread),
    location: isOutdated || line === null ? { path, side } : { path, side, line, endLine },
  };
}

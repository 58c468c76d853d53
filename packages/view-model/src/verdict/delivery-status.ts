/** What has become of a verdict, in words. They say only what the daemon has confirmed. */
import type { BoundAgent, ThreadSummary } from "@cueloop/schema";
import type { Aftermath } from "@cueloop/schema/internal";
import type { Tone } from "../text/marks.ts";

export interface DeliveryStatus {
  /** For the last line of the review screen. */
  line: string;
  /** For a column of the inbox. */
  brief: string;
  sentence: string;
  tone: Tone;
  /** Nothing more happens until the person acts. */
  stuck: boolean;
}

type DeliveryFields = Pick<ThreadSummary, "delivered" | "hold" | "aftermath" | "agent" | "agentReplied">;

const WAITS: Record<string, [brief: string, sentence: string]> = {
  busy: ["waits: agent busy", "The agent is in the middle of a turn. It gets the feedback when that ends."],
  dialog: ["waits: dialog", "The agent has a dialog open. It gets the feedback when you have answered."],
  draft: [
    "waits: draft",
    "There is unsent text at the agent's prompt. Send or clear it, and the feedback follows.",
  ],
  adapter: ["waits: adapter", "The agent's adapter has not fetched it yet."],
};

const AFTERMATHS: Record<Aftermath, [brief: string, sentence: string]> = {
  unchanged: ["nothing changed", "The agent has finished, and nothing changed."],
  empty: ["nothing left", "The agent has finished, and there is nothing left to review."],
  unreadable: [
    "cannot be read",
    "The agent has finished, and its work cannot be read. See: cueloop daemon logs",
  ],
};

export function deliveryStatus({
  delivered,
  hold,
  aftermath,
  agent,
  agentReplied,
}: DeliveryFields): DeliveryStatus {
  const fate = (line: string, [brief, sentence]: [string, string], tone: Tone, stuck = false) => ({
    line,
    brief,
    sentence,
    tone,
    stuck,
  });
  if (!hold && !delivered) {
    const sentence = "No agent is bound to this Thread. One gets the feedback by running cueloop wait.";
    return fate("stored, waiting for its agent", ["not delivered", sentence], "warning");
  }
  if (!hold) {
    // An agent that is watched may go on to a revision, until its turn is seen to end.
    if (agentReplied && (aftermath === "unchanged" || !agent)) {
      return fate(
        "delivered, agent replied",
        ["agent replied", "The agent has answered a comment."],
        "warning",
        true,
      );
    }
    if (!aftermath) return fate("delivered", ["delivered", "The agent has the feedback."], "added");
    return fate(
      `delivered, ${AFTERMATHS[aftermath][0]}`,
      AFTERMATHS[aftermath],
      "warning",
      aftermath !== "empty",
    );
  }
  switch (hold.reason) {
    case "sending":
      return fate("stored, being sent", ["being sent", "It is on its way."], "accent");
    case "gone":
      return fate("stored, its agent is gone", ["agent gone", "Its agent is gone."], "error", true);
    case "unconfirmed": {
      const sentence = `${hold.detail ?? ""} The agent may have it already: look before you send it again.`;
      return fate("unconfirmed", ["unconfirmed", sentence.trim()], "error", true);
    }
    default: {
      const words = WAITS[hold.reason] ?? ["waits for agent", hold.detail ?? "The agent cannot take it yet."];
      return fate(`stored, waiting for its agent (${hold.reason})`, words, "warning");
    }
  }
}

/** `Codex in %12`. */
export function agentName({ label, pane }: BoundAgent): string {
  return pane ? `${label} in ${pane.id}` : label;
}

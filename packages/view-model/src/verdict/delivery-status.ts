/** Puts the status of a verdict's Delivery into words, which say only what the daemon has confirmed. */
import type { BoundAgent, ThreadSummary } from "@cueloop/schema";
import type { RoundResult } from "@cueloop/schema/internal";
import type { Tone } from "../text/marks.ts";

export interface DeliveryStatus {
  /** A phrase for a status line, such as `stored, being sent`. */
  line: string;
  /** Two or three words for a column of the inbox. */
  brief: string;
  sentence: string;
  tone: Tone;
  /** True when nothing more will happen until the person acts. */
  stuck: boolean;
}

type DeliveryFields = Pick<ThreadSummary, "delivered" | "hold" | "aftermath" | "agent" | "agentReplied">;

const HOLD_WORDS: Record<string, [brief: string, sentence: string]> = {
  busy: ["waits: agent busy", "The agent is in the middle of a turn. It gets the feedback when that ends."],
  dialog: ["waits: dialog", "The agent has a dialog open. It gets the feedback when you have answered."],
  draft: [
    "waits: draft",
    "There is unsent text at the agent's prompt. Send or clear it, and the feedback follows.",
  ],
  adapter: ["waits: adapter", "The agent's adapter has not fetched it yet."],
};

const FINISHED_WORDS: Record<RoundResult, [brief: string, sentence: string]> = {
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
  const status = (line: string, [brief, sentence]: [string, string], tone: Tone, stuck = false) => ({
    line,
    brief,
    sentence,
    tone,
    stuck,
  });
  if (!hold && !delivered) {
    const sentence = "No agent is bound to this review. One gets the feedback by running cueloop wait.";
    return status("stored, no agent has it yet", ["not delivered", sentence], "warning");
  }
  if (!hold) {
    // A bound agent that has replied may still revise, so its reply needs the person only once its turn has ended.
    if (agentReplied && (aftermath === "unchanged" || !agent)) {
      return status(
        "delivered, agent replied",
        ["agent replied", "The agent has answered a comment."],
        "warning",
        true,
      );
    }
    if (!aftermath) return status("delivered", ["delivered", "The agent has the feedback."], "added");
    return status(
      `delivered, ${FINISHED_WORDS[aftermath][0]}`,
      FINISHED_WORDS[aftermath],
      "warning",
      aftermath !== "empty",
    );
  }
  switch (hold.reason) {
    case "sending":
      return status("stored, being sent", ["being sent", "It is on its way."], "accent");
    case "gone":
      return status("stored, its agent is gone", ["agent gone", "Its agent is gone."], "error", true);
    case "unconfirmed": {
      const sentence = `${hold.detail ?? ""} The agent may have it already: look before you send it again.`;
      return status("unconfirmed", ["unconfirmed", sentence.trim()], "error", true);
    }
    default: {
      const words = HOLD_WORDS[hold.reason] ?? [
        "waits for agent",
        hold.detail ?? "The agent cannot take it yet.",
      ];
      return status(`stored, waiting for its agent (${hold.reason})`, words, "warning");
    }
  }
}

/** Names an agent, as in `Codex in %12`. */
export function agentName({ label, pane }: BoundAgent): string {
  return pane ? `${label} in ${pane.id}` : label;
}

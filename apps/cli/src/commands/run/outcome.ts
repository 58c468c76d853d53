/** What the two ways of running a Turn, in the daemon and alone, have in common. */
import type { TurnEvent, TurnResult } from "@cueloop/schema";
import type { CompletionReason } from "@cueloop/schema/internal";

export type TurnOutcome = Omit<TurnResult, "events">;

export interface RunCallbacks {
  signal: AbortSignal;
  onEvent(event: TurnEvent): void;
  warn(text: string): void;
}

/** On the wire a reason is any word, so that a newer daemon can add one. This checks the words that we compare it with. */
export const endedBy = ({ completionReason }: TurnOutcome, reason: CompletionReason): boolean =>
  completionReason === reason;

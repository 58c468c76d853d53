import type { TurnResult } from "@cueloop/schema";
import { type CompletionReason, stripControlCodes } from "@cueloop/schema/internal";

const MAX_QUOTE_CHARS = 512;

/** Makes someone else's text short and safe enough for an error message. */
export function quoted(text: string): string {
  const plain = stripControlCodes(text.slice(0, MAX_QUOTE_CHARS * 8)).trim();
  return (plain.length > MAX_QUOTE_CHARS ? `${plain.slice(0, MAX_QUOTE_CHARS - 1)}…` : plain).toWellFormed();
}

/** A result whose reason the driver gave, so that the compiler checks every comparison with it. */
export type DrivenResult = TurnResult & { completionReason: CompletionReason };

export type Diagnostics = NonNullable<TurnResult["diagnostics"]>;

export function emptyResult(completionReason: CompletionReason): DrivenResult {
  return {
    text: "",
    sessionId: null,
    isError: false,
    completionReason,
    durationMs: 0,
    cost: null,
    usage: { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 },
    replies: 0,
    events: [],
    diagnostics: null,
  };
}

/** Returns the result of a Turn with no reply. A Turn that was aborted needs no `diagnostics`. */
export function failedTurn(
  reason: CompletionReason,
  diagnostics: Diagnostics = stopped(reason),
): DrivenResult {
  return { ...emptyResult(reason), isError: true, diagnostics };
}

export function stopped(reason: CompletionReason): Diagnostics {
  return reason === "timeout"
    ? { message: "The turn ran out of time and was interrupted.", hint: "Give it a longer --timeout." }
    : { message: `The turn was ${reason === "stopped" ? "stopped with its agent" : "cancelled"}.` };
}

/** Returns the reason for a Turn whose signal has been aborted. */
export const reasonOf = ({ reason }: AbortSignal): CompletionReason =>
  reason === "timeout" || reason === "stopped" ? reason : "cancelled";

import type { TurnResult } from "@cueloop/schema";

const MAX_QUOTE_CHARS = 512;

/** Someone else's text, fit for an error message. */
export function quoted(text: string): string {
  const plain = text
    .slice(0, MAX_QUOTE_CHARS * 8)
    .replace(/\x1b\[[0-?]*[ -/]*[@-~]|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, "")
    .trim();
  return (plain.length > MAX_QUOTE_CHARS ? `${plain.slice(0, MAX_QUOTE_CHARS - 1)}…` : plain).toWellFormed();
}

export type Diagnostics = NonNullable<TurnResult["diagnostics"]>;

export function emptyResult(completionReason: string): TurnResult {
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

/** The result of a Turn that came to nothing. `cancelled` and `timeout` explain themselves. */
export function failedTurn(reason: string, diagnostics: Diagnostics = stopped(reason)): TurnResult {
  return { ...emptyResult(reason), isError: true, diagnostics };
}

export function stopped(reason: string): Diagnostics {
  return reason === "timeout"
    ? { message: "The Turn ran out of time and was interrupted.", hint: "Give it a longer --timeout." }
    : { message: `The Turn was ${reason === "stopped" ? "stopped with its agent" : "cancelled"}.` };
}

/** A signal that was aborted with a word gives that word as the reason. */
export const reasonOf = (signal: AbortSignal): string =>
  typeof signal.reason === "string" ? signal.reason : "cancelled";

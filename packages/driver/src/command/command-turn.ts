/** One Turn of a program that has no Profile. It is the only kind that may end on silence. */
import { randomBytes, randomUUID } from "node:crypto";
import { platform } from "node:os";
import { CompletionDetector } from "@cueloop/completion-detector";
import type { TurnEvent } from "@cueloop/schema";
import type { CompletionReason } from "@cueloop/schema/internal";
import { explain } from "../explain.ts";
import type { TurnPlan } from "../plan/plan.ts";
import { askRepl, TAB } from "./repl-turn.ts";
import { type DrivenResult, emptyResult, failedTurn, reasonOf } from "../result.ts";
import { readReply, type ScreenOutcome, withRequestFor } from "./sentinel.ts";
import { SCROLLBACK_ROWS, type TerminalProcess } from "../terminal/terminal-process.ts";
import type { WatchOptions } from "../agent/turn.ts";
import { pasted } from "../agent/typing.ts";

/** A program is taken to be ready once it has drawn something and been still for this long. */
const READY_STILL_MS = 400;
/** A program that draws nothing, or never stops, is given this long. */
const READY_MS = 3000;
/** Some programs treat an Enter that arrives with the text as a part of that text. */
const ENTER_DELAY_MS = 100;
/** Reading the whole scrollback is slow, so it is done no more often than this. */
const READ_MS = 100;
/** A program with no spinner shows nothing while it thinks, so its first output may take this many times `stallMs`. */
const FIRST_OUTPUT_STALLS = 3;
const MAX_LINE_BYTES = platform() === "linux" ? 4095 : 1023;

const newNonce = () => randomBytes(6).toString("hex");

/** Whether the system would silently drop the end of a line, so that the program acted on only its start. */
function isCut(terminal: TerminalProcess, { prompt: { text }, isRepl }: TurnPlan): boolean {
  const lines = isRepl ? text.replaceAll("\t", TAB).split("\n") : [withRequestFor(newNonce(), text)];
  return lines.some((line) => Buffer.byteLength(line) > MAX_LINE_BYTES) && terminal.isLineBuffered();
}

async function askForMarker(
  terminal: TerminalProcess,
  plan: TurnPlan,
  { signal, stallMs }: WatchOptions,
): Promise<ScreenOutcome> {
  const { screen } = terminal;
  const nonce = newNonce();
  const text = withRequestFor(nonce, plan.prompt.text);
  // Outside a paste, each line break would send a prompt of its own.
  terminal.write(screen.takesPastes ? pasted(text) : text.replace(/[\n\t]/g, " "));
  await terminal.until(() => false, ENTER_DELAY_MS, signal);
  const before = screen.text();
  if (!signal?.aborted) terminal.write("\r");

  const detector = new CompletionDetector<CompletionReason>({
    nonce,
    maxResponseMs: Infinity,
    maxTurns: plan.maxTurns,
    stallMs: stallMs * FIRST_OUTPUT_STALLS,
  });
  detector.onEvent({ type: "prompt-sent" });
  let over = false;
  const done = detector.done().finally(() => (over = true));
  let reply = { text: "", regions: 0, marked: false };
  let outputs = -1;
  let regions = 0;
  while (!over) {
    if (outputs !== terminal.outputs) {
      outputs = terminal.outputs;
      const shown = screen.text();
      const last = reply;
      reply = readReply(nonce, before, shown);
      for (; regions < reply.regions; regions++) detector.onEvent({ type: "assistant-region-entered" });
      if (reply.marked && !last.marked) detector.onEvent({ type: "sentinel", nonce });
      // Past the marker, a ticking status line is not the reply going on.
      else if (!reply.marked || reply.text !== last.text) detector.markActivity();
    }
    if (terminal.exit !== undefined) detector.cancel("exited");
    if (signal?.aborted) detector.cancel(reasonOf(signal));
    await new Promise((resolve) => setTimeout(resolve, READ_MS));
  }

  return { ...(await done), reply };
}

export async function commandTurn(
  terminal: TerminalProcess,
  plan: TurnPlan,
  options: WatchOptions,
): Promise<DrivenResult> {
  const { signal, onEvent } = options;
  const { screen, launch } = terminal;
  const isReady = () => terminal.outputs > 0 && terminal.stillMs >= READY_STILL_MS;
  // A REPL's Turn ends when its prompt is back, so a slow start must not be mistaken for having no prompt.
  if (plan.isRepl)
    await terminal.until(() => isReady() && screen.cursor.line !== "", options.stallMs, signal);
  else await terminal.until(isReady, READY_MS, signal);
  if (signal?.aborted) return failedTurn(reasonOf(signal));
  if (isCut(terminal, plan)) {
    return failedTurn("failed", {
      message: `${launch.label} takes lines of ${MAX_LINE_BYTES} bytes at most, so the prompt was not sent.`,
      hint: "Put the text in a file and name that in the prompt.",
    });
  }

  const sessionId = randomUUID();
  const events: TurnEvent[] = [{ type: "session", sessionId, agent: launch.kind, cwd: launch.cwd }];
  for (const event of [{ type: "phase", phase: "working" } as const, ...events]) onEvent?.(event);
  const { reason, isError, reply } = await (plan.isRepl
    ? askRepl(terminal, plan.prompt.text, options)
    : askForMarker(terminal, plan, options));
  const shared = { sessionId, events, replies: reply.regions };
  if (isError && !(reason === "exited" && reply.marked)) {
    return { ...failedTurn(reason, explain(reason, terminal)), ...shared };
  }
  if (screen.rowsKept >= SCROLLBACK_ROWS) {
    const message = `${launch.label} printed more than the ${SCROLLBACK_ROWS} rows that are kept.`;
    return {
      ...failedTurn("failed", { message, hint: "Have it write so long a reply to a file." }),
      ...shared,
    };
  }
  const said: TurnEvent = { type: "reply", id: "reply_1", content: [{ type: "text", text: reply.text }] };
  events.push(said);
  onEvent?.(said);
  return { ...emptyResult(isError ? "sentinel" : reason), ...shared, text: reply.text };
}

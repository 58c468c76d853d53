/** One Turn of a program that reads code and not prose. Nothing is added, and the Turn ends when its prompt is back. */
import { randomUUID } from "node:crypto";
import { CompletionDetector } from "@cueloop/completion-detector";
import type { CompletionReason } from "@cueloop/schema/internal";
import { reasonOf } from "../result.ts";
import type { ScreenOutcome } from "./sentinel.ts";
import type { TerminalProcess } from "../terminal/terminal-process.ts";
import type { WatchOptions } from "../agent/turn.ts";
import { pasted } from "../agent/typing.ts";

/** A typed tab would ask for completion. */
export const TAB = "    ";
/** Output may end, for a moment, in what looks like a prompt. */
const STILL_MS = 100;
/** The silence that ends the Turn of a program that draws no prompt. */
const NO_PROMPT_MS = 8000;
/** A shell's prompt may name the folder, so it is known by its sign. */
const SHELL_SIGN = /[$#%❯] $/;

/** Returns the output that precedes the prompt on the cursor's line, or undefined if the line ends in no prompt. */
function beforePrompt(line: string, prompt: string): string | undefined {
  if (line.endsWith(prompt)) return line.slice(0, -prompt.length);
  const sign = SHELL_SIGN.exec(prompt)?.[0];
  return sign && sign !== prompt && line.endsWith(sign) ? "" : undefined;
}

/** Outside a paste, a line is typed only once the program asks for it, so that no echo is mixed with the output. */
export async function askRepl(
  terminal: TerminalProcess,
  text: string,
  { signal, stallMs }: WatchOptions,
): Promise<ScreenOutcome> {
  const { screen } = terminal;
  const prompt = screen.cursor.line;
  const source = text.replace(/\n$/, "");
  const pieces = screen.takesPastes ? [source] : source.replaceAll("\t", TAB).split("\n");
  const output: string[] = [];
  const detector = new CompletionDetector<CompletionReason>({
    nonce: randomUUID(),
    maxResponseMs: Infinity,
    stallMs,
  });
  let over = false;
  const done = detector.done().finally(() => (over = true));

  for (const [at, piece] of pieces.entries()) {
    const isLast = at === pieces.length - 1;
    const echoRow = screen.cursor.row;
    terminal.write(screen.takesPastes ? `${pasted(piece)}\r` : `${piece}\r`);
    detector.onEvent({ type: "state", state: "running" });
    for (const outputs = terminal.outputs; !over; await terminal.change()) {
      if (terminal.exit !== undefined) detector.cancel("exited");
      if (signal?.aborted) detector.cancel(reasonOf(signal));
      const { row, line } = screen.cursor;
      const waits = row !== echoRow && outputs !== terminal.outputs && terminal.stillMs >= STILL_MS;
      // With no prompt to wait for, silence is all that there is to go by.
      if (waits && !isLast && (line !== "" || prompt === "")) break;
      if (prompt === "") {
        if (waits && terminal.stillMs >= NO_PROMPT_MS) detector.cancel("idle");
      } else if (!waits || line === "") detector.onEvent({ type: "state", state: "running" });
      else
        detector.onEvent({
          type: "state",
          state: beforePrompt(line, prompt) === undefined ? "unknown" : "done",
        });
    }
    const { row, line } = screen.cursor;
    output.push(...screen.lines(echoRow, row).slice(piece.split("\n").length));
    const rest = prompt === "" ? line : beforePrompt(line, prompt);
    if (rest) output.push(rest);
    if (over) break;
  }
  const { reason, isError } = await done;
  const reply = { text: output.join("\n"), regions: 1, marked: false };
  return { reason, isError: isError && reason !== "idle", reply };
}

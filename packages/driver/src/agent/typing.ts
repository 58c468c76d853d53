/** Puts text into an agent's composer. Enter is never pressed on a dialog. */
import fs from "node:fs";
import path from "node:path";
import type { PromptForm } from "../plan/prompt-form.ts";
import type { TerminalProcess } from "../terminal/terminal-process.ts";

const FIRST_REPEAT_MS = 300;
const CTRL_G = "\x07";
/** What is typed where a plugin will put the prompt. */
const STAND_IN = "(the prompt of cueloop run)";

export const pasted = (text: string) => `\x1b[200~${text}\x1b[201~`;

function showsDraft({ stateReader }: TerminalProcess): boolean {
  const { state, composer } = stateReader.reading;
  return (stateReader.signal ? stateReader.saysDone : state !== "running") && composer.type === "draft";
}

export interface TypedPrompt {
  /** Presses Enter again, less and less often, for as long as the draft stays. */
  repeatEnter(): void;
}

/** Returns undefined if the text never showed in the composer. */
export async function typeText(
  terminal: TerminalProcess,
  { route, text }: Pick<PromptForm, "route" | "text">,
  { withinMs, signal, isWarm }: { withinMs: number; signal?: AbortSignal; isWarm?: boolean },
): Promise<TypedPrompt | undefined> {
  const untried = await terminal.submitKeys();
  const submitKey = () => (untried.length > 1 ? untried.shift() : untried[0]) ?? "\r";
  const file = path.join(terminal.folder, "prompt");
  if (route !== "paste") fs.writeFileSync(file, text, { mode: 0o600 });
  const keys = route === "editor" ? CTRL_G : pasted(route === "swap" ? STAND_IN : text);
  const delayMs = terminal.launch.profile?.run.enter_delay_ms ?? 0;

  let pressedAt = performance.now();
  let waitMs = FIRST_REPEAT_MS;
  function repeatEnter(): void {
    if (performance.now() - pressedAt < waitMs || !showsDraft(terminal)) return;
    terminal.write(submitKey());
    pressedAt = performance.now();
    waitMs = waitMs * 2;
  }

  // A warm agent has no more start-up dialogs. If it signals that it is done, Enter need not wait for the draft.
  if (
    isWarm &&
    route !== "editor" &&
    delayMs === 0 &&
    terminal.stateReader.signal &&
    terminal.stateReader.saysDone
  ) {
    terminal.write(`${keys}${submitKey()}`);
    return { repeatEnter };
  }

  terminal.write(keys);
  const hasArrived = () => (route !== "editor" || !fs.existsSync(file)) && showsDraft(terminal);
  if (!(await terminal.until(hasArrived, withinMs, signal))) return undefined;
  await terminal.until(() => false, delayMs, signal);
  if (signal?.aborted) return undefined;
  if (showsDraft(terminal)) terminal.write(submitKey());
  pressedAt = performance.now();
  return { repeatEnter };
}

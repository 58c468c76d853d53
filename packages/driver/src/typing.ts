/** Puts text into an agent's composer. Enter is never pressed on a dialog. */
import fs from "node:fs";
import path from "node:path";
import type { PromptForm } from "./prompt-form.ts";
import type { TerminalProcess } from "./terminal-process.ts";

const FIRST_REPEAT_MS = 300;
const CTRL_G = "\x07";
/** What is typed where a plugin will put the prompt. */
const STAND_IN = "(the prompt of cueloop run)";

export const pasted = (text: string) => `\x1b[200~${text}\x1b[201~`;

function showsDraft({ sight }: TerminalProcess): boolean {
  const { state, composer } = sight.reading;
  return (sight.status ? sight.saysDone : state !== "running") && composer.type === "draft";
}

export interface Typed {
  /** Presses Enter again, less and less often, for as long as the draft stays. */
  repeatEnter(): void;
}

/** Nothing if the text never showed in the composer. */
export async function type(
  process: TerminalProcess,
  { route, text }: Pick<PromptForm, "route" | "text">,
  { withinMs, signal, isWarm }: { withinMs: number; signal?: AbortSignal; isWarm?: boolean },
): Promise<Typed | undefined> {
  const untried = await process.submitKeys();
  const submitKey = () => (untried.length > 1 ? untried.shift() : untried[0]) ?? "\r";
  const file = path.join(process.folder, "prompt");
  if (route !== "paste") fs.writeFileSync(file, text, { mode: 0o600 });
  const keys = route === "editor" ? CTRL_G : pasted(route === "swap" ? STAND_IN : text);
  const delayMs = process.launch.profile?.run.enter_delay_ms ?? 0;

  let [pressedAt, waitMs] = [performance.now(), FIRST_REPEAT_MS];
  function repeatEnter(): void {
    if (performance.now() - pressedAt < waitMs || !showsDraft(process)) return;
    process.write(submitKey());
    [pressedAt, waitMs] = [performance.now(), waitMs * 2];
  }

  // Past the dialogs of its start, an agent that reports its state and is at rest need not draw the draft first.
  if (isWarm && route !== "editor" && delayMs === 0 && process.sight.status && process.sight.saysDone) {
    process.write(`${keys}${submitKey()}`);
    return { repeatEnter };
  }

  process.write(keys);
  const hasArrived = () => (route !== "editor" || !fs.existsSync(file)) && showsDraft(process);
  if (!(await process.until(hasArrived, withinMs, signal))) return undefined;
  await process.until(() => false, delayMs, signal);
  if (signal?.aborted) return undefined;
  if (showsDraft(process)) process.write(submitKey());
  pressedAt = performance.now();
  return { repeatEnter };
}

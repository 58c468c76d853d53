/** Has an agent start a new conversation in the same process, and checks that it has done so. */
import type { ScreenReading } from "@cueloop/agents/internal";
import type { ConversationReader } from "./conversation-reader.ts";
import type { TerminalProcess } from "../terminal/terminal-process.ts";
import { pasted, typeText } from "./typing.ts";

/** How long a step may take before the process is given up. */
const STEP_MS = 10_000;
/** An agent that loads its commands late does so as slowly as it starts. */
const LISTED_MS = 60_000;
/** How long to wait for the first answer when asking for a conversation's id. Each retry waits longer. */
const ANSWER_MS = 1500;
const MAX_ASKS = 3;

const looksAlike = (a: ScreenReading, b: ScreenReading) => a.reason === b.reason && a.excerpt === b.excerpt;

/**
 * Returns false if the agent has no reset command, or the reset was not seen to work. `atPrompt` is what the screen
 * showed when the last prompt was typed.
 */
export async function resetConversation(
  terminal: TerminalProcess,
  reader: ConversationReader,
  isReady: () => boolean,
  atPrompt: ScreenReading,
): Promise<boolean> {
  const run = terminal.launch.profile?.run;
  if (!run?.reset) return false;

  const command = async (name: string, hasWorked: () => boolean, withinMs = STEP_MS) => {
    const text = name + (run.command_end ?? "");
    const typed = await typeText(terminal, { route: "paste", text }, { withinMs: STEP_MS });
    const isDone = () => {
      typed?.repeatEnter();
      return isReady() && hasWorked();
    };
    return typed !== undefined && terminal.until(isDone, withinMs);
  };

  const { id } = run;
  // A quick turn can be over before it is drawn, and the blank screen from before it would prove nothing.
  const hasDrawnTurn = () => isReady() && !looksAlike(terminal.stateReader.reading, atPrompt);
  if (id.from === "first-prompt" && !(await terminal.until(hasDrawnTurn, STEP_MS))) return false;

  const old = reader.name;
  const before = terminal.stateReader.reading;
  const isBlank = () => {
    if (id.from === "notes" || id.from === "title") return reader.name !== old;
    // The new id that is asked for below is the proof.
    if (id.from === "command") return terminal.stateReader.reading.reason === "no-turn-yet";
    // A long reply pushes every mark of a turn off the screen, so the text on the screen must change too.
    const { reading } = terminal.stateReader;
    return reading.reason === "no-turn-yet" && !looksAlike(reading, before);
  };
  const { reset_listed: listed } = run;
  if (listed) {
    terminal.write(pasted(run.reset));
    if (!(await terminal.until(() => RegExp(listed, "u").test(terminal.screen.text()), LISTED_MS)))
      return false;
  }
  if (!(await command(listed ? "" : run.reset, isBlank))) return false;
  if (id.from === "first-prompt") reader.rename(undefined);
  if (id.from === "command") {
    const shown = () => RegExp(id.match, "iu").exec(terminal.screen.text())?.[1];
    const isNew = () => ![undefined, old].includes(shown());
    // The reset may still be under way, and wipe the answer off the screen.
    for (let tries = 1; !(await command(id.command, isNew, ANSWER_MS * tries)); tries++) {
      if (tries === MAX_ASKS || !(await terminal.until(isReady, STEP_MS))) return false;
    }
    reader.rename(shown());
  }
  return true;
}

/** Says why a Turn did not succeed, and what to do about it. */
import type { AgentReason } from "@cueloop/schema";
import type { CompletionReason } from "@cueloop/schema/internal";
import { type Diagnostics, quoted, stopped } from "./result.ts";
import type { TerminalProcess } from "./terminal/terminal-process.ts";

const DIALOGS: Partial<Record<AgentReason, string>> = {
  permission: "asks for permission",
  question: "asks a question",
  plan: "asks you to approve a plan",
  trust: "asks whether to trust this folder",
  login: "asks you to log in",
};

const MAX_DIALOG_ROWS = 20;
const MIN_DIALOG_ROWS = 4;
const DIALOG_TOP = /^ ?(─{8}|▔{8}|╭─)|△ /;

/** Returns all the words of the dialog at the end of the screen. Its question alone would not say what is to be allowed. */
function dialogText(screen: string): string {
  const rows = screen.split("\n").slice(-MAX_DIALOG_ROWS);
  const top = rows.slice(0, -MIN_DIALOG_ROWS).findLastIndex((row) => DIALOG_TOP.test(row));
  const words = rows.slice(Math.max(top, 0)).map((row) => row.replace(/[\s\u2500-\u259f]+/g, " ").trim());
  return words.filter(Boolean).join("\n");
}

export function questionOf(terminal: TerminalProcess): string {
  const { state, reason = "other" } = terminal.stateReader.reading;
  const asks = (state === "needs-input" && DIALOGS[reason]) || "has opened a dialog";
  return `${terminal.launch.label} ${asks}:\n${quoted(dialogText(terminal.lastScreen()))}`;
}

export function explain(reason: CompletionReason, terminal: TerminalProcess): Diagnostics {
  const { label } = terminal.launch;
  const screen = terminal.lastScreen();
  switch (reason) {
    case "needs-input":
      return { message: questionOf(terminal), hint: "Answer it in the agent itself, then try again." };
    case "exited":
      return {
        message: `${label} ${terminal.exit ?? "exited"} before it had replied.`,
        hint: "Its last screen may say why. Check that it starts by itself in this folder.",
        screen,
      };
    case "stalled":
      return {
        message: `${label} has stalled: it took no prompt, or shows neither work nor a reply.`,
        hint: "See its last screen. If it is only slow, raise run.ready_timeout or run.stall_timeout.",
        screen,
      };
    case "max-turns":
      return { message: `${label} needed more replies than it was allowed.`, hint: "Raise --max-turns." };
    default:
      return stopped(reason);
  }
}

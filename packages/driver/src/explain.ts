/** Says why a Turn did not succeed, and what to do about it. */
import { type Diagnostics, quoted, stopped } from "./result.ts";
import type { TerminalProcess } from "./terminal-process.ts";

const DIALOGS: Record<string, string> = {
  permission: "asks for permission",
  question: "asks a question",
  plan: "asks you to approve a plan",
  trust: "asks whether to trust this folder",
  login: "asks you to log in",
};

export function questionOf({ sight, launch }: TerminalProcess): string {
  const { state, reason = "", excerpt } = sight.reading;
  const seen = state === "needs-input";
  const asks = (seen && DIALOGS[reason]) || "has opened a dialog";
  return `${launch.label} ${asks}: ${quoted((seen && excerpt) || sight.status?.message || "see its screen")}`;
}

export function explain(reason: string, process: TerminalProcess): Diagnostics {
  const { label } = process.launch;
  const screen = process.lastScreen();
  switch (reason) {
    case "needs-input":
      return { message: questionOf(process), hint: "Answer it in the agent itself, then try again.", screen };
    case "exited":
      return {
        message: `${label} ${process.exit ?? "exited"} before it had replied.`,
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

/** Tells the person that a review has opened in the background, by the channels that their settings allow. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Settings } from "@cueloop/config/settings";
import { errorCode, errorMessage, printableLine } from "@cueloop/schema";
import { desktopNotificationArgv } from "@cueloop/schema/internal";
import type { Terminal } from "./terminal.ts";

const HEADLINE = "Ready for review";
/** Leaves room in a status line of 80 columns for the headline and the name of the window. */
const MAX_TITLE_CHARS = 40;
const DESKTOP_TIMEOUT_MS = 3_000;

/** Resolves to what failed, and never rejects. */
export async function announce(
  terminal: Terminal,
  title: string,
  { on, via }: Settings["notifications"],
): Promise<string[]> {
  if (on.length === 0 || via.length === 0) return [];
  const body = printableLine(title.slice(0, MAX_TITLE_CHARS).toWellFormed());
  const failures: string[] = [];
  const fail = (error: unknown) => void failures.push(`The review was not announced. ${errorMessage(error)}`);
  const isTold = await terminal.announce?.({ headline: HEADLINE, body, via }).catch(fail);
  if (via.includes("desktop")) await notifyDesktop(terminal, body).catch(fail);
  // The person did not ask for the desktop, so it is no fault if this machine has none.
  else if (!isTold) await notifyDesktop(terminal, body).catch(() => {});
  return failures;
}

async function notifyDesktop({ platform = process.platform }: Terminal, body: string): Promise<void> {
  const [program, ...args] = desktopNotificationArgv(platform, HEADLINE, body);
  try {
    await promisify(execFile)(program, args, { timeout: DESKTOP_TIMEOUT_MS, killSignal: "SIGKILL" });
  } catch (cause) {
    throw new Error(`${program} ${errorCode(cause) === "ENOENT" ? "is not on PATH" : "failed"}.`, { cause });
  }
}

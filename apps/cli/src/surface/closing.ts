/**
 * A Surface's window closes when its screen does, and the keyboard then goes to another window, often the agent's.
 * The rest of `:q` and Enter, or of a word with a q in it, must not answer a dialog there.
 */
import type { DaemonClient } from "@cueloop/client";
import { say } from "../io/output.ts";

/** Set for the `cueloop` that a Surface runs. */
export const IN_SURFACE = "CUELOOP_IN_SURFACE";

/** People leave less than this between the keys of one word. */
const QUIET_MS = 600;
const CLOSING_KEYS = ["\x1b", "\x03", "\x04"];
const DIALOG_IS_OPEN =
  "Claude Code still asks about this plan, and Enter there would approve it. Press Esc to close this window.";

/** Resolves once the keyboard is quiet. While the plan gate waits on the Thread, only Esc, Ctrl-C or Ctrl-D ends it. */
export async function waitUntilSafeToClose(client: DaemonClient, id: string): Promise<void> {
  const { stdin } = process;
  // With no daemon or no Thread, no hook is waiting.
  const thread = await client.call("session.get", { id, view: "summary" }).catch(() => undefined);
  const isGated =
    thread?.awaited &&
    thread.artifact.meta.workflow === "plan" &&
    thread.artifact.meta.agent === "claude-code";
  if (isGated) say(DIALOG_IS_OPEN);
  await new Promise<void>((resolve) => {
    const quiet = isGated ? undefined : setTimeout(resolve, QUIET_MS);
    stdin.setRawMode(true).once("end", resolve);
    stdin
      .on("data", (keys) => (CLOSING_KEYS.includes(keys.toString()) ? resolve() : quiet?.refresh()))
      .resume();
  });
  stdin.destroy();
}

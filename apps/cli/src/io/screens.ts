import { constants } from "node:os";
import { setImmediate } from "node:timers/promises";
import { isatty } from "node:tty";
import type { DaemonClient } from "@cueloop/client";
import type { FirstFiles } from "@cueloop/protocol/internal";
import { CueloopError } from "@cueloop/schema";
import type { Exit, InboxHost } from "@cueloop/tui";
import { callingAgents } from "../environment/calling-agents.ts";
import { EXIT } from "../command-line/exit-codes.ts";
import { startProgress } from "./progress.ts";
import { IN_SURFACE, waitUntilSafeToClose } from "../surface/closing.ts";

/** Whether a person is there to see a screen. An agent's command would hang on one, even in a terminal. */
export async function canShowScreen(): Promise<boolean> {
  return isatty(1) && process.env.TERM !== "dumb" && (await callingAgents()).length === 0;
}

/**
 * Makes the error for a command that cannot work without a screen. `instead` is a sentence that says what else to run.
 */
export async function noScreenError(screen: string, instead: string): Promise<CueloopError> {
  const [agent] = await callingAgents();
  return agent
    ? new CueloopError("no_terminal", `${screen} is for the person, and this command runs under an agent.`, {
        hint: `${instead} If this terminal is the person's own, it has inherited ${agent.marker}: unset that.`,
      })
    : new CueloopError("no_terminal", `${screen} needs a terminal.`, { hint: `Run this in one. ${instead}` });
}

export const howToOpen = (id: string) => `To review, run in a terminal: cueloop ${id}`;

function exitCodeOf(exit: Exit): number {
  return exit.type === "left" ? EXIT.success : 128 + constants.signals[exit.signal];
}

export function showThread(client: DaemonClient, id: string): Promise<number> {
  nameAsViewer(id);
  return showWhenOpen(client, "Opening", Promise.resolve(id), Promise.resolve(null));
}

/** `open` asks the daemon to open a Source. The screen's code loads meanwhile, and `activity` is the progress line. */
export function openAndShow(
  client: DaemonClient,
  activity: string,
  open: () => Promise<string>,
): Promise<number> {
  nameAsViewer();
  // An older daemon does not know this method, and the review opens without it.
  const firstFiles = client.call("session.firstFiles", {}).catch(() => null);
  return showWhenOpen(client, activity, open(), firstFiles);
}

async function showWhenOpen(
  client: DaemonClient,
  activity: string,
  threadId: Promise<string>,
  firstFiles: Promise<FirstFiles | null>,
): Promise<number> {
  // Loading the screen blocks, so the requests go out first. An opening that fails meanwhile is reported below.
  threadId.catch(() => {});
  await setImmediate();
  const { showOpeningReview } = await import("./review-screen.ts");
  const onLoaded = startProgress(() => activity);
  const exit = await showOpeningReview(client, { threadId, firstFiles }, { onLoaded }).finally(onLoaded);
  if (process.env[IN_SURFACE] && exit.type === "left") await waitUntilSafeToClose(client, await threadId);
  return exitCodeOf(exit);
}

export async function showInbox(client: DaemonClient, host: InboxHost): Promise<number> {
  nameAsViewer();
  return exitCodeOf(await (await import("@cueloop/tui")).showInbox(client, host));
}

/**
 * Under the name `node`, a tmux pane that shows, quotes or drives an agent would be listed as that agent. The new name
 * replaces the arguments, so it repeats the Thread, by which a herdr pane is known as its Surface.
 */
export function nameAsViewer(threadId?: string): void {
  process.title = threadId === undefined ? "cueloop" : `cueloop ${threadId}`;
}

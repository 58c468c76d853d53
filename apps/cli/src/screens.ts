import { constants } from "node:os";
import { isatty } from "node:tty";
import type { DaemonClient } from "@cueloop/client";
import type { Exit, InboxHost } from "@cueloop/tui";
import { EXIT } from "./exit-codes.ts";

export function hasTerminal(): boolean {
  return isatty(1) && process.env.TERM !== "dumb";
}

export const howToOpen = (id: string) => `To review, run in a terminal: cueloop ${id}`;

function exitCodeOf(exit: Exit): number {
  return exit.type === "left" ? EXIT.success : 128 + constants.signals[exit.signal];
}

export async function showThread(client: DaemonClient, id: string): Promise<number> {
  nameAsViewer();
  return exitCodeOf(await (await import("@cueloop/tui")).showReview(client, id));
}

export async function showInbox(client: DaemonClient, host: InboxHost): Promise<number> {
  nameAsViewer();
  return exitCodeOf(await (await import("@cueloop/tui")).showInbox(client, host));
}

/** Under the name `node`, a tmux pane that shows, quotes or drives an agent would be listed as that agent. */
export function nameAsViewer(): void {
  process.title = "cueloop";
}

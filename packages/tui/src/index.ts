import type { DaemonClient } from "@cueloop/client";
import { loadSettings } from "@cueloop/config/settings";
import { type InboxHost, runInbox } from "./inbox/run.ts";
import { fetchReview, runReview } from "./review/run.ts";
import type { Exit } from "./screen.ts";
import { openTerminal, type Terminal } from "./terminal/terminal.ts";

export type { Exit, InboxHost };

/** Shows one Thread on this process's terminal until the person leaves. */
export async function showReview(client: DaemonClient, threadId: string): Promise<Exit> {
  const review = await fetchReview(client, threadId);
  return onTerminal((terminal) => runReview(client, terminal, review));
}

/** Shows the inbox on this process's terminal until the person leaves. */
export function showInbox(client: DaemonClient, host: InboxHost): Promise<Exit> {
  return onTerminal((terminal) => runInbox(client, terminal, host));
}

async function onTerminal(run: (terminal: Terminal) => Promise<Exit>): Promise<Exit> {
  const terminal = openTerminal(loadSettings({ cwd: process.cwd() }).settings);
  try {
    return await run(terminal);
  } finally {
    terminal.close();
  }
}

import type { DaemonClient } from "@cueloop/client";
import { loadSettings } from "@cueloop/config/settings";
import { type InboxHost, runInbox } from "./inbox/run.ts";
import { fetchReview, runReview } from "./review/run.ts";
import type { Exit } from "./screen.ts";
import { type Device, openTerminal, type Terminal } from "./terminal/terminal.ts";

export { DaemonClient } from "@cueloop/client";
export type { Device, Exit, InboxHost };

/** Shows one Thread, on this process's terminal unless another is given, until the person leaves. */
export async function showReview(client: DaemonClient, threadId: string, device?: Device): Promise<Exit> {
  const review = await fetchReview(client, threadId, device?.env);
  return on(openTerminal(review.settings, device), (terminal) => runReview(client, terminal, review));
}

/** Shows the inbox on this process's terminal until the person leaves. */
export function showInbox(client: DaemonClient, host: InboxHost): Promise<Exit> {
  const { settings } = loadSettings({ cwd: process.cwd() });
  return on(openTerminal(settings), (terminal) => runInbox(client, terminal, host));
}

async function on(terminal: Terminal, run: (terminal: Terminal) => Promise<Exit>): Promise<Exit> {
  try {
    return await run(terminal);
  } finally {
    terminal.close();
  }
}

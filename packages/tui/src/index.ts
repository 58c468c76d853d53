import type { DaemonClient } from "@cueloop/client";
import { loadSettings } from "@cueloop/config/settings";
import { type InboxHost, runInbox } from "./inbox/run.ts";
import { fetchReview, runReview } from "./review/run.ts";
import type { Exit } from "./screen.ts";
import { type Device, openTerminal, type Terminal } from "./terminal/terminal.ts";

export { DaemonClient } from "@cueloop/client";
export type { Device, Exit, InboxHost };

export interface ReviewOptions {
  /** A terminal other than this process's own. */
  device?: Device;
  /** Texts that the caller has already, by their content ids. They are not fetched. */
  texts?: ReadonlyMap<string, string>;
  /** Called when the Thread has been fetched, just before the screen takes the terminal. */
  onLoaded?: () => void;
}

/** Shows one Thread until the person leaves. */
export async function showReview(
  client: DaemonClient,
  threadId: string,
  options: ReviewOptions = {},
): Promise<Exit> {
  const { device, texts, onLoaded } = options;
  const review = await fetchReview(client, threadId, device?.env, texts);
  onLoaded?.();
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

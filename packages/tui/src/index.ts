import type { DaemonClient } from "@cueloop/client";
import { loadSettings } from "@cueloop/config/settings";
import { type InboxHost, runInbox } from "./inbox/run.ts";
import type { Exit } from "./screen.ts";
import { type Device, withTerminal } from "./terminal/terminal.ts";

export { DaemonClient } from "@cueloop/client";
export { type ReviewOptions, showReview } from "./review/show.ts";
export type { Device, Exit, InboxHost };

/** Shows the inbox on this process's terminal until the person leaves. */
export function showInbox(client: DaemonClient, host: InboxHost): Promise<Exit> {
  const { settings } = loadSettings({ cwd: process.cwd() });
  return withTerminal(settings, undefined, (terminal) => runInbox(client, terminal, host));
}

/** Which rows may be dismissed. Nothing is hidden while an agent waits for it, or while it holds comments that were not sent. */
import type { InboxItem } from "@cueloop/protocol/internal";
import type { AgentState, ThreadSummary } from "@cueloop/schema";
import type { ScreenClient } from "../screen/daemon/client.ts";

export const DISMISSED_NOTICE = 'Dismissed until it has news. The filter "dismissed" finds it.';

/** Returns undefined when the agent or the Thread may be dismissed. */
export function whyNotDismissed(subject: { state: AgentState } | ThreadSummary): string | undefined {
  if ("state" in subject)
    return subject.state === "needs-input"
      ? "An agent that waits for an answer cannot be dismissed."
      : undefined;
  const { message, awaited, openComments, unsentComments } = subject;
  if (!message && awaited) return "A review cannot be dismissed while an agent waits for its verdict.";
  const unsent = message ? unsentComments : openComments;
  return unsent ? "A review cannot be dismissed while it has unsent comments." : undefined;
}

export async function setDismissed(client: ScreenClient, item: InboxItem, dismissed: boolean): Promise<void> {
  const row =
    item.type === "thread"
      ? ({ type: "thread", id: item.thread.id } as const)
      : ({ type: "agent", id: item.agentId ?? "" } as const);
  await client.call("inbox.dismiss", { ...row, dismissed });
  // The status line would go on counting the Pane.
  if (dismissed) await markSeen(client, item);
}

/** Only a Pane can be unseen. The call fails only if that has gone, which leaves nothing to mark. */
export async function markSeen(client: ScreenClient, item: InboxItem): Promise<void> {
  if (item.type !== "pane") return;
  await client.call("pane.markSeen", { tmuxSocket: item.pane.tmuxSocket, id: item.pane.id }).catch(() => {});
}

/** What the person can do about feedback that has not reached its agent. */
import type { ThreadDiscussion } from "@cueloop/schema";
import type { ScreenClient } from "./client.ts";

/** Words that were meant for another window must not lose feedback, repeat it, or send it to another agent. */
export function deliveryQuestion(action: string, thread: ThreadDiscussion): string | undefined {
  if (action === "acknowledge" && thread.message && !thread.delivered)
    return "Mark the feedback as arrived, and never send it?";
  if (action === "resend" && thread.message) return "Send the feedback again?";
  const hasAgent = thread.agent !== undefined && thread.hold?.reason !== "gone";
  return action === "point" && hasAgent ? "Take this review from its agent?" : undefined;
}

/** Records that the agent has this Message and those before it, so that none of them is sent. */
export async function markArrived(client: ScreenClient, threadId: string, messageId: string): Promise<void> {
  const { messages } = await client.call("delivery.handOver", { threadId, messageId });
  for (const { id } of messages) await client.call("session.acknowledge", { id: threadId, messageId: id });
}

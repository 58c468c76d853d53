/** How an agent waits for a verdict. */
import type { ThreadSummary } from "./thread.ts";

/** Agents' shell tools give up on a command after 120 s by default. */
export const waitCommand = (id: string): string => `cueloop wait ${id} --timeout 90s`;

/** An agent that has answered a request for changes, and waits again, is waiting for the one after it. */
export function answeredMessageId({ message, delivered, agentReplied }: ThreadSummary): string | undefined {
  return delivered && agentReplied && message?.outcome !== "approved" ? message?.id : undefined;
}

/** A process of the pool, as the registry of agents sees it. */
import { type DialogSnapshot, refused } from "@cueloop/agent-terminal/internal";
import type { ScreenReading } from "@cueloop/agents/internal";
import type { Conversation, SendOutcome } from "@cueloop/schema";
import type { Job } from "./job.ts";

export interface LiveConversation {
  /** Names the process, which may hold one conversation after another. */
  handle: string;
  conversation: Conversation;
  /** A person at the agent's terminal has set it to work. */
  isBusy: boolean;
  /** Returns undefined until the process has started. */
  reading(): ScreenReading | undefined;
  screen(): string;
  /** Returns undefined when there is no process, or when it has no Profile. */
  snapshot(): DialogSnapshot | undefined;
}

/** Resolves once the Turn's prompt has been typed or the Turn has ended, and discards the rest of its events. */
export function outcomeOfTyping(job: Job): Promise<SendOutcome> {
  return new Promise((resolve, reject) => {
    async function readAll(): Promise<void> {
      for (;;) {
        const { events, result } = await job.read();
        if (events.some((event) => event.type === "phase" && event.phase === "working"))
          resolve({ type: "sent" });
        if (!result) continue;
        if (result.completionReason === "needs-input") return resolve(refused("dialog"));
        const message = result.diagnostics?.message ?? `The turn ended as ${result.completionReason}.`;
        return resolve({ type: "unconfirmed", pressedEnter: false, message });
      }
    }
    readAll().catch(reject);
  });
}

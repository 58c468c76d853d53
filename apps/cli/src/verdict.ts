/** Waiting for a verdict and handing it over, as `cueloop wait` and `--wait` both do. */
import type { DaemonClient } from "@cueloop/client";
import { parseDuration } from "@cueloop/config/internal";
import { CueloopError, errorMessage } from "@cueloop/schema";
import { EXIT } from "./exit-codes.ts";
import { print, say } from "./output.ts";

export const TIMEOUT_FLAG = {
  timeout: { value: "TIME", help: "stop waiting after this long (30s, 10m, 2h) and exit 124" },
} as const;

export function timeoutOf({ timeout }: { timeout?: string }): number {
  return timeout === undefined ? Infinity : parseDuration("--timeout", timeout, "s");
}

export async function awaitVerdict(client: DaemonClient, id: string, timeoutMs: number): Promise<number> {
  const result = await client.wait(id, { timeoutMs });
  if (result.type === "deleted") {
    throw new CueloopError("not_found", `Thread ${id} was deleted before it had a verdict.`, {
      hint: "Ask for the review again if you still want it.",
    });
  }
  if (result.type === "timed-out") {
    say(`No verdict yet. The review is still open; to keep waiting, run: cueloop wait ${id}`);
    return EXIT.timedOut;
  }
  const { thread, message } = result;
  // Left pending, an earlier verdict would reach the agent after this one.
  const pending = thread.hold ? await client.call("delivery.pendingForThread", { threadId: id }) : [];
  const earlier = pending.flatMap((each) => (each.message.id === message.id ? [] : each.message));
  for (const { id: messageId, body } of [...earlier, message]) {
    print(messageId === message.id ? body : `${body}\n---\n\n`);
    // Only now, so that "delivered" is never said of feedback that was not printed.
    await client.call("session.acknowledge", { id, messageId }).catch((error: unknown) => {
      say(`cueloop: The reviewer could not be told that this arrived. ${errorMessage(error)}`);
    });
  }
  return message.outcome === "approved" ? EXIT.success : EXIT.changesRequested;
}

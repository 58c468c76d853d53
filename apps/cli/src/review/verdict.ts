/** Waiting for a verdict and handing it over, as `cueloop wait` and `--wait` both do. */
import type { DaemonClient } from "@cueloop/client";
import { CueloopError, errorMessage } from "@cueloop/schema";
import { EXIT } from "../exit-codes.ts";
import { print, printJson, say, warn } from "../output.ts";

export async function waitForVerdict(client: DaemonClient, id: string, timeoutMs: number) {
  const result = await client.wait(id, { timeoutMs });
  if (result.type !== "deleted") return result;
  throw new CueloopError("not_found", `Thread ${id} was deleted before it had a verdict.`, {
    hint: "Ask for the review again if you still want it.",
  });
}

export async function printVerdict(
  client: DaemonClient,
  id: string,
  { timeoutMs, json }: { timeoutMs: number; json?: boolean },
): Promise<number> {
  const result = await waitForVerdict(client, id, timeoutMs);
  if (result.type === "timed-out") {
    if (json) printJson({ id, status: "pending" });
    say(`No verdict yet. The review is still open; to keep waiting, run: cueloop wait ${id}`);
    return EXIT.timedOut;
  }
  const { thread, message } = result;
  const earlier = await client.earlierMessages(thread);
  if (json) printJson({ id, status: "resolved", outcome: message.outcome, message, earlier });
  for (const { id: messageId, body } of [...earlier, message]) {
    if (!json) print(messageId === message.id ? body : `${body}\n---\n\n`);
    // Only now, so that "delivered" is never said of feedback that was not printed.
    await client.call("session.acknowledge", { id, messageId }).catch((error: unknown) => {
      warn(`The reviewer could not be told that this arrived. ${errorMessage(error)}`);
    });
  }
  return message.outcome === "approved" ? EXIT.success : EXIT.changesRequested;
}

/** Waits for a verdict. It is acknowledged only once the reply that holds it has been written. */
import { once } from "node:events";
import type { DaemonClient } from "@cueloop/client";
import { CueloopError } from "@cueloop/schema";
import { answeredMessageId, machineOfId } from "@cueloop/schema/internal";
import type { McpServer } from "@modelcontextprotocol/server";
import * as v from "valibot";
import type { Replies } from "./replies.ts";
import type { ReviewHost } from "./review-host.ts";
import { addTool, described, ThreadId, type ToolCall } from "./tool.ts";

/** Most hosts give up on a call after 60 s. */
const DEFAULT_SECONDS = 50;
const MAX_SECONDS = 86_400;

interface Context {
  host: ReviewHost;
  replies: Replies;
  onError: (error: unknown) => void;
}

export function addWaitTool(mcp: McpServer, { host, replies, onError }: Context): void {
  async function wait(
    client: DaemonClient,
    id: string,
    timeoutMs: number,
    call: ToolCall,
    reply: (text: string) => void,
  ) {
    call.signal.throwIfAborted();
    const cancelled = once(call.signal, "abort").then(() => ({ type: "timed-out" }) as const);
    const after = answeredMessageId(await client.call("session.get", { id, view: "summary" }));
    const result = await Promise.race([
      client.wait(id, { timeoutMs, after, checkReportBy: "mcp" }),
      cancelled,
    ]);
    if (result.type === "check-failed") return reply(result.report.text);
    if (result.type === "timed-out") return reply(`No verdict on ${id} yet. Call wait_for_verdict again.`);
    if (result.type === "deleted") {
      throw new CueloopError("not_found", `Review ${id} was deleted before it had a verdict.`, {
        hint: "Ask the user whether they still want the review.",
      });
    }
    const wanted = { threadId: id, messageId: result.message.id, route: "mcp", env: call.env } as const;
    const { messages, text = "" } = await client.call("delivery.handOver", wanted);
    const written = replies.written(call);
    reply(text);
    // The agent of a Thread on another machine gets its feedback there, whoever has read it here.
    if (!(await written) || machineOfId(id) !== undefined) return;
    for (const { id: messageId } of messages) {
      await client.call("session.acknowledge", { id, messageId }).catch(onError);
    }
  }

  addTool(mcp, "wait_for_verdict", {
    title: "Wait for a review's verdict",
    description:
      "Waits until the user has approved or requested changes, and gives their feedback. If it says that there is " +
      "no verdict yet, call it again: nothing is lost between calls. Go ahead only after an approval.",
    input: v.strictObject({
      id: ThreadId,
      timeout_seconds: v.optional(
        described(v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_SECONDS)), "How long this call waits."),
        DEFAULT_SECONDS,
      ),
    }),
    // The reply comes first. The connection outlives it, to acknowledge.
    run: ({ id, timeout_seconds: seconds }, call) =>
      new Promise<string>((reply, fail) => {
        host.withConnection((client) => wait(client, id, seconds * 1000, call, reply)).catch(fail);
      }),
  });
}

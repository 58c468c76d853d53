/** Waiting for a verdict and handing it over, as `cueloop wait` and `--wait` both do. */
import type { DaemonClient } from "@cueloop/client";
import { agentEnvironment } from "@cueloop/config/internal";
import { CueloopError, errorMessage } from "@cueloop/schema";
import { answeredMessageId, machineOfId, waitCommand } from "@cueloop/schema/internal";
import { callingAgents } from "../environment/calling-agents.ts";
import { EXIT } from "../command-line/exit-codes.ts";
import { print, printJson, say, warn } from "../io/output.ts";

export async function waitForVerdict(client: DaemonClient, id: string, timeoutMs: number, after?: string) {
  const result = await client.wait(id, { timeoutMs, after });
  return result.type === "deleted" ? throwDeleted(id) : result;
}

function throwDeleted(id: string): never {
  throw new CueloopError("not_found", `Review ${id} was deleted before it had a verdict.`, {
    hint: "Ask for the review again if you still want it.",
  });
}

/** An agent is given the text that was written for it. A script, and JSON, are given every Message whole. */
export async function printVerdict(
  client: DaemonClient,
  id: string,
  { timeoutMs, json }: { timeoutMs: number; json?: boolean },
): Promise<number> {
  const isAgent = (await callingAgents()).length > 0;
  const after = isAgent
    ? answeredMessageId(await client.call("session.get", { id, view: "summary" }))
    : undefined;
  const result = await (isAgent
    ? client.wait(id, { timeoutMs, after, checkReportBy: "command" })
    : client.wait(id, { timeoutMs }));
  if (result.type === "deleted") throwDeleted(id);
  if (result.type === "check-failed") {
    if (json) printJson({ id, status: "pending", checkReport: result.report });
    else print(result.report.text);
    return EXIT.failure;
  }
  if (result.type === "timed-out") {
    if (json) printJson({ id, status: "pending" });
    const again = isAgent ? waitCommand(id) : `cueloop wait ${id}`;
    say(`No verdict yet. The review is still open; to keep waiting, run: ${again}`);
    return EXIT.timedOut;
  }
  const { message } = result;
  const { messages, text } = await client.call("delivery.handOver", {
    threadId: id,
    messageId: message.id,
    route: json ? undefined : "command",
    inTerminal: isAgent && (await import("node:tty")).isatty(1),
    env: agentEnvironment(process.env),
  });
  const earlier = messages.slice(0, -1);
  if (json) printJson({ id, status: "resolved", outcome: message.outcome, message, earlier });
  else print(text ?? messages.map(({ body }) => body).join("\n---\n\n"));
  // Only now, so that "delivered" is never said of feedback that was not printed.
  // The agent of a Thread on another machine gets its feedback there, whoever has read it here.
  for (const { id: messageId } of machineOfId(id) === undefined ? messages : []) {
    await client.call("session.acknowledge", { id, messageId }).catch((error: unknown) => {
      warn(`The reviewer could not be told that this arrived. ${errorMessage(error)}`);
    });
  }
  return message.outcome === "approved" ? EXIT.success : EXIT.changesRequested;
}

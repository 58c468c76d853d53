/** A Message has arrived once the agent's transcript shows it as a prompt. */
import { setTimeout as sleep } from "node:timers/promises";
import type { BoundAgent } from "@cueloop/schema";
import { type SendAttempt, transcriptWith } from "../../agents/agent-files.ts";
import type { RouteOutcome } from "./route.ts";

/** Without its shared server, Codex looks at its queue every few seconds. */
const RECEIPT_TIMEOUT_MS = 20_000;
const RECEIPT_POLL_MS = 200;

export async function hasReceived(agent: BoundAgent, home: string, attempt: SendAttempt): Promise<boolean> {
  return (await transcriptWith(agent, home, attempt)) !== undefined;
}

/** Waits for the transcript to show the Message, on a route that confirms nothing itself. */
export async function awaitReceipt(
  agent: BoundAgent,
  home: string,
  attempt: SendAttempt,
  otherwise: RouteOutcome,
): Promise<RouteOutcome> {
  const deadline = performance.now() + RECEIPT_TIMEOUT_MS;
  while (!(await hasReceived(agent, home, attempt))) {
    if (performance.now() > deadline) return otherwise;
    await sleep(RECEIPT_POLL_MS, undefined, { ref: false });
  }
  return { type: "arrived" };
}

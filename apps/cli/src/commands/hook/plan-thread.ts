/**
 * Opens the Thread for a session's plan. While the hook waits, the Thread is bound to the session and not to a
 * Pane, so the hook is the only way from its verdict to the agent, and nothing is typed.
 */
import path from "node:path";
import type { DaemonClient } from "@cueloop/client";
import type { ThreadSummary } from "@cueloop/schema";
import { callingProcess } from "../../review/binding.ts";
import { openSource } from "../../review/sources.ts";

const HARNESS = "claude-code";

interface Plan {
  sessionId: string;
  cwd: string;
  plan: string;
  planFilePath?: string;
}

export async function openPlan(
  client: DaemonClient,
  { sessionId, cwd, plan, planFilePath }: Plan,
): Promise<ThreadSummary> {
  const { thread } = await openSource(client, {
    source: { kind: "stdin", type: "plan", content: plan, encoding: "verbatim" },
    cwd: path.resolve(cwd),
    meta: { workflow: "plan", agent: HARNESS, agentSessionId: sessionId, planPath: planFilePath },
    thread: "plan-gate",
    bindTo: { type: "session", harness: HARNESS, harnessSessionId: sessionId },
    view: "summary",
  });
  return thread;
}

/** Once the hook has answered, it can carry nothing more, so a follow-up must reach the agent by its own route. */
export async function bindForFollowUps(client: DaemonClient, threadId: string): Promise<void> {
  await client.call("harness.bindCaller", { threadId, ...callingProcess(), replacesAdapter: true });
}

/**
 * Finds or makes the Thread for a session's plan. It is bound to the session and never to a Pane, so the hook is
 * the only way from its verdict to the agent, and nothing is ever typed.
 */
import path from "node:path";
import type { DaemonClient } from "@cueloop/client";
import { readWorkspace } from "@cueloop/git";
import type { ThreadSummary } from "@cueloop/schema";
import { boundThreads } from "../../review/bound-threads.ts";

const HARNESS = "claude-code";

interface Plan {
  sessionId: string;
  cwd: string;
  plan: string;
  planFilePath?: string;
}

export async function openPlan(client: DaemonClient, given: Plan): Promise<ThreadSummary> {
  const session = { harness: HARNESS, harnessSessionId: given.sessionId };
  const bound = await boundThreads(client, session);
  const latest = bound.findLast(({ thread }) => thread.artifact.type === "plan")?.thread;
  const continued = latest && (await continuePlan(client, latest, given.plan));
  if (continued) return continued;

  const cwd = path.resolve(given.cwd);
  const meta = {
    workflow: "plan",
    cwd,
    agent: HARNESS,
    agentSessionId: given.sessionId,
    planPath: given.planFilePath,
  };
  const thread = await client.call("session.create", {
    workspace: await readWorkspace(cwd),
    artifact: { type: "plan", content: given.plan, meta },
    view: "summary",
  });
  await client.call("harness.bind", { threadId: thread.id, ...session });
  return thread;
}

/** A verdict answers one request. The same plan, offered again after that, is for the person to judge again. */
async function continuePlan(client: DaemonClient, thread: ThreadSummary, content: string) {
  const { id, message, delivered } = thread;
  const isSame = (await client.call("session.content", { id })).content === content;
  if (isSame && !(message && delivered)) return thread;
  if (message?.outcome === "approved") return undefined;
  return client.call("session.submitRevision", { id, content, view: "summary" });
}

/**
 * Finds or makes the Thread for a session's plan. While the hook waits, that is bound to the session and not to a
 * Pane, so the hook is the only way from its verdict to the agent, and nothing is typed.
 */
import path from "node:path";
import type { DaemonClient } from "@cueloop/client";
import { readWorkspace } from "@cueloop/git";
import type { ThreadSummary } from "@cueloop/schema";
import { callingProcess } from "../../review/binding.ts";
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
  const thread = continued ?? (await createPlan(client, given));
  await client.call("harness.bind", { threadId: thread.id, ...session });
  return thread;
}

/** Once the hook has answered, it can carry nothing more, so a follow-up must reach the agent by its own route. */
export async function bindForFollowUps(client: DaemonClient, threadId: string): Promise<void> {
  await client.call("harness.bindCaller", { threadId, ...callingProcess(), replacesAdapter: true });
}

async function createPlan(client: DaemonClient, given: Plan): Promise<ThreadSummary> {
  const cwd = path.resolve(given.cwd);
  const meta = {
    workflow: "plan",
    cwd,
    agent: HARNESS,
    agentSessionId: given.sessionId,
    planPath: given.planFilePath,
  };
  return client.call("session.create", {
    workspace: await readWorkspace(cwd),
    artifact: { type: "plan", content: given.plan, meta },
    view: "summary",
  });
}

/** A verdict answers one request. The same plan, offered again after that, is for the person to judge again. */
async function continuePlan(client: DaemonClient, thread: ThreadSummary, content: string) {
  const { id, message, delivered } = thread;
  const isSame = (await client.call("session.content", { id })).content === content;
  if (isSame && !(message && delivered)) return thread;
  if (message?.outcome === "approved") return undefined;
  return client.call("session.submitRevision", { id, content, view: "summary" });
}

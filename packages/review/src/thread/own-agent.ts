/** Tells whether a caller is the agent whose work a Thread reviews. */
import type { RunningAgent } from "@cueloop/schema/internal";
import type { ThreadRecord } from "./record.ts";

/** What is known of the process that makes a call. */
export interface CallerEvidence {
  /** The caller's pid, and those of its ancestors. */
  ancestors: number[];
  /** The agents that the caller's environment variables name, each with its pid if it is among the ancestors. */
  agents: RunningAgent[];
}

/** Returns the agents that have submitted to a Thread or are bound to it. */
export function ownAgents({ bindings, submitter }: ThreadRecord): RunningAgent[] {
  const bound = bindings.map(
    ({ agent, harness, harnessSessionId }) => agent ?? { kind: harness, sessionId: harnessSessionId },
  );
  return submitter ? [...bound, submitter] : bound;
}

/**
 * Returns whether the caller runs under this agent. A process that has left the agent's process tree is recognised by
 * its environment variables. When those cannot tell two agents of one kind apart, the answer is yes.
 */
export function runsUnder(agent: RunningAgent, { ancestors, agents }: CallerEvidence): boolean {
  if (agent.pid !== undefined && ancestors.includes(agent.pid)) return true;
  return agents.some(({ kind, pid, sessionId }) => {
    if (kind !== agent.kind) return false;
    if (sessionId !== undefined && agent.sessionId !== undefined) return sessionId === agent.sessionId;
    return pid === undefined || agent.pid === undefined;
  });
}

/** When a Thread has no agent of its own, the agent that takes its feedback becomes that agent. */
export function noteRecipient(record: ThreadRecord, agent: RunningAgent | undefined): ThreadRecord {
  return agent && ownAgents(record).length === 0 ? { ...record, submitter: agent } : record;
}

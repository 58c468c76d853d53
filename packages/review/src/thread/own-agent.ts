/** Tells whether a caller is the agent whose work a Thread reviews. */
import type { RunningAgent } from "@cueloop/schema/internal";
import type { ThreadRecord } from "./record.ts";

/** What is known of the process that makes a call. */
export interface CallerEvidence {
  /** Its own pid, and those of its ancestors. */
  ancestors: number[];
  /** The agents that its variables name, each with its pid if such an agent is among the ancestors. */
  agents: RunningAgent[];
}

/** The agents that have submitted to a Thread or are bound to it. */
export function ownAgents({ bindings, submitter }: ThreadRecord): RunningAgent[] {
  const bound = bindings.map(
    ({ agent, harness, harnessSessionId }) => agent ?? { kind: harness, sessionId: harnessSessionId },
  );
  return submitter ? [...bound, submitter] : bound;
}

/** A process that has left its agent's tree is known by its variables. Where those cannot tell two apart, they are one. */
export function runsUnder(agent: RunningAgent, { ancestors, agents }: CallerEvidence): boolean {
  if (agent.pid !== undefined && ancestors.includes(agent.pid)) return true;
  return agents.some(({ kind, pid, sessionId }) => {
    if (kind !== agent.kind) return false;
    if (sessionId !== undefined && agent.sessionId !== undefined) return sessionId === agent.sessionId;
    return pid === undefined || agent.pid === undefined;
  });
}

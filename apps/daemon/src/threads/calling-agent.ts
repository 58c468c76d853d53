/** Finds out which agent, if any, a caller runs under. */
import { ancestorsOf } from "@cueloop/processes/internal";
import { type CallerEvidence, ownAgents, runsUnder, type ThreadRecord } from "@cueloop/review/internal";
import { hasLeft } from "@cueloop/schema/internal";
import { agentsAbove } from "@cueloop/signals";
import type { AgentRegistry } from "../agents/registry.ts";
import type { Caller } from "../handler.ts";

export async function evidenceOf({
  pid,
  agents = [],
}: Pick<Caller, "pid" | "agents">): Promise<CallerEvidence> {
  if (pid === undefined) return { ancestors: [], agents };
  const above = agents.length > 0 ? agentsAbove(pid) : [];
  const kinds = above.map(({ profile }) => profile.kind);
  const placeOf = (kind: string) => (kinds.includes(kind) ? kinds.indexOf(kind) : kinds.length);
  return {
    ancestors: ancestorsOf(pid).map((ancestor) => ancestor.pid),
    // An agent that runs under another has the variables of both, and the nearest comes first.
    agents: agents
      .toSorted((a, b) => placeOf(a.kind) - placeOf(b.kind))
      .map((agent) => ({ ...agent, pid: above[placeOf(agent.kind)]?.pid })),
  };
}

/** A sandbox can hide an agent's process from its tools, and a tool can drop its variables, so either counts. */
export function isInsideAgent({ pid, agents: named = [] }: Caller, agents: AgentRegistry): boolean {
  if (named.length > 0) return true;
  if (pid === undefined) return false;
  const above = new Set(ancestorsOf(pid).map((ancestor) => ancestor.pid));
  return (
    agentsAbove(pid).length > 0 ||
    agents.list().some((agent) => !hasLeft(agent) && above.has(agent.pid ?? -1))
  );
}

/** Says whether the caller's variables are those of the agent whose work the Thread reviews. It reads no process. */
export function hasVariablesOfOwnAgent({ agents = [] }: Caller, record: ThreadRecord): boolean {
  return ownAgents(record).some((own) => runsUnder(own, { ancestors: [], agents }));
}

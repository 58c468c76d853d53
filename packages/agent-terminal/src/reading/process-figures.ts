/** What an agent and the processes that it started are using. */
import type { ProcessInfo } from "@cueloop/processes/internal";
import type { ProcessFigures } from "@cueloop/schema";

/** CPU time comes in steps of 10 ms, so a shorter span gives noise. */
const MIN_SPAN_MS = 1_000;

export interface Sample {
  at: number;
  cpuMs: ReadonlyMap<number, number>;
  figures: ProcessFigures;
}

/** `isAgentItself` picks out the children through which a launcher runs the agent: those are no subtasks. */
export function sample(
  tree: readonly ProcessInfo[],
  agent: ProcessInfo,
  isAgentItself: (child: ProcessInfo) => boolean,
  previous: Sample | undefined,
  now: number,
): Sample {
  const own = [agent];
  const spawned: ProcessInfo[] = [];
  const family = new Set([agent.pid]);
  for (const member of tree) {
    if (!family.has(member.ppid)) continue;
    family.add(member.pid);
    (member.ppid === agent.pid && isAgentItself(member) ? own : spawned).push(member);
  }

  const sum = (members: ProcessInfo[], of: (member: ProcessInfo) => number) =>
    Math.round(members.reduce((total, member) => total + of(member), 0));
  // The first sample has only the whole life of each process to go by.
  const cpu = ({ pid, cpuMs, ageMs }: ProcessInfo) =>
    (1000 * Math.max(0, cpuMs - (previous?.cpuMs.get(pid) ?? 0))) /
    Math.max(previous ? now - previous.at : ageMs, MIN_SPAN_MS);
  const sizes = {
    agent_memory_kib: sum(own, ({ memoryKib }) => memoryKib),
    spawned_memory_kib: sum(spawned, ({ memoryKib }) => memoryKib),
    subtask_count: spawned.length,
  };
  if (previous && now - previous.at < MIN_SPAN_MS)
    return { ...previous, figures: { ...previous.figures, ...sizes } };
  return {
    at: now,
    cpuMs: new Map([...own, ...spawned].map(({ pid, cpuMs }) => [pid, cpuMs])),
    figures: {
      agent_cpu_tenths_percent: sum(own, cpu),
      spawned_cpu_tenths_percent: sum(spawned, cpu),
      ...sizes,
    },
  };
}

/**
 * Which agent is in a terminal, from one look to the next. A screen and a title outlive their agent, so once an agent's process
 * is known, only that process says whether it is still there.
 */
import type { Reading } from "@cueloop/agents";
import type { ProcessInfo } from "@cueloop/processes/internal";

export interface TerminalAgent {
  kind: string;
  /** Differs for each run of an agent in this terminal. */
  run: string;
  process?: ProcessInfo;
  reading: Reading;
  /** When the agent left, and the process that was then in front. */
  ended?: { at: number; frontPid: number | undefined };
}

export interface TerminalLook {
  reading: Reading;
  /** The foreground process that is an agent's. */
  process: ProcessInfo | undefined;
  tree: readonly ProcessInfo[];
  now: number;
}

const runOf = ({ pid, started }: ProcessInfo) => `${pid}.${started}`;

/** Returns the agent after this look, or undefined when the terminal has had no agent. */
export function nextTerminalAgent(
  previous: TerminalAgent | undefined,
  look: TerminalLook,
): TerminalAgent | undefined {
  const { reading, process, tree, now } = look;
  const kind = reading.agent;
  if (kind && process) return { kind, run: runOf(process), process, reading };

  const frontPid = tree.find(({ inFront }) => inFront)?.pid;
  const exited = reading.reason === "exited";
  const end = (agent: TerminalAgent): TerminalAgent => ({
    kind: agent.kind,
    run: agent.run,
    ended: agent.ended ?? { at: now, frontPid },
    reading: exited
      ? reading
      : withoutScreen(agent, { state: "done", reason: "exited", rule: "process:ended" }),
  });

  if (previous?.process) {
    const suspended = tree.some((member) => runOf(member) === previous.run);
    return suspended
      ? { ...previous, reading: withoutScreen(previous, { state: "unknown", rule: "process:background" }) }
      : end(previous);
  }
  if (kind && !exited) {
    if (previous?.ended && previous.ended.frontPid === frontPid && previous.run !== HIDDEN)
      return end(previous);
    return { kind, run: HIDDEN, reading };
  }
  if (previous) return end(previous);
  // An agent's farewell on screen is recent, but its title may have been left hours ago.
  return kind && reading.recognisedBy === "screen" ? end({ kind, run: HIDDEN, reading }) : undefined;
}

/** The run of an agent whose process cannot be seen, as behind ssh or in a container. */
const HIDDEN = "hidden";

function withoutScreen(
  { reading }: TerminalAgent,
  known: Pick<Reading, "state" | "reason" | "rule">,
): Reading {
  return { ...reading, reason: undefined, fromSignal: undefined, composer: { type: "absent" }, ...known };
}

/** The conditions under which cueloop refuses to write to a work tree. */
import { runsUnder } from "@cueloop/review/internal";
import { CueloopError, printableLine } from "@cueloop/schema";
import { hasLeft } from "@cueloop/schema/internal";
import { isWorking } from "../agents/events.ts";
import { agentInWords } from "../agents/names.ts";
import type { AgentRegistry } from "../agents/registry.ts";
import type { TrackedTree } from "../changes/tracked-tree.ts";
import type { Caller } from "../handler.ts";
import { evidenceOf } from "../threads/calling-agent.ts";

/** Refuses a caller that has an agent's variables, or that runs under one of the listed agents. */
export async function assertCalledByPerson(caller: Caller, agents: AgentRegistry): Promise<void> {
  const evidence = await evidenceOf(caller);
  const isUnderListed = agents.list().some((agent) => !hasLeft(agent) && runsUnder(agent, evidence));
  if (evidence.agents.length === 0 && !isUnderListed) return;
  throw new CueloopError(
    "forbidden",
    "This runs under an agent, and only the person may have cueloop write to a work tree.",
    {
      hint: "Ask them to run it in a terminal of their own. With --dry-run, it shows what it would change.",
    },
  );
}

export function assertNotInTurn(agentId: string | undefined, agents: AgentRegistry): void {
  const agent = agents.list().find(({ id }) => id === agentId);
  if (!agent || !isWorking(agent)) return;
  throw new CueloopError("invalid_state", `${agentInWords(agent)} is in a turn, so nothing was written.`, {
    hint: `Interrupt it, or wait until it is done: cueloop agents wait ${agent.id} --for done`,
  });
}

export function assertNoGitOperation({ root, snapshots }: TrackedTree): void {
  const operation = snapshots.operationInProgress();
  if (operation === undefined) return;
  throw new CueloopError(
    "invalid_state",
    `A git ${operation} is in progress in ${printableLine(root)}, so nothing was written.`,
    {
      hint: `Finish it with git ${operation} --continue, or give it up with git ${operation} --abort.`,
    },
  );
}

/** `agent.undo`, `agent.redo` and `session.apply`. Each says what is to be written, and the WriteService does the rest. */
import { CueloopError } from "@cueloop/schema";
import type { TurnPlan } from "../changes/tracked-tree.ts";
import type { TrackedTree } from "../changes/tracked-tree.ts";
import type { Handlers } from "../handler.ts";
import type { Capturer } from "../sources/capturer.ts";
import { findThreadRoot, planApply, planUnapply } from "./apply/thread-plan.ts";
import { changedSinceBy, conflictError, listPaths } from "./conflict.ts";
import { agentIdOf } from "./thread-agent.ts";
import type { WritePlan } from "./write-plan.ts";
import { type WriteParts, WriteService } from "./write-service.ts";

export function undoHandlers(
  parts: WriteParts & { capturer: Capturer; followBoundAgents: () => void },
): Pick<Handlers, "agent.undo" | "agent.redo" | "session.apply"> {
  const { threads, agents, changes, capturer } = parts;
  const writes = new WriteService(parts);
  /** The person may want to undo that agent's turn first, so the id follows a name that no command takes. */
  function nameIn(tree: TrackedTree, agentId: string): string {
    const agent = agents.list().find(({ id }) => id === agentId);
    const name = tree.nameOf(agentId);
    return agent?.givenName || agent?.inPane ? name : `${name} (${agentId})`;
  }
  return {
    "agent.undo": ({ agent, tmuxSocket, turn, withShared, ...options }, call) =>
      writes.run(options, call, async () => {
        const { tree, agentId } = await changes.findAgent(agent, { tmuxSocket }, call);
        const plan = async () =>
          toWritePlan("undo", agentId, await tree.planUndo(agentId, { turn, withShared }), (id) =>
            nameIn(tree, id),
          );
        return { tree, agentId, plan };
      }),

    "agent.redo": ({ agent, tmuxSocket, ...options }, call) =>
      writes.run(options, call, async () => {
        const { tree, agentId } = await changes.findAgent(agent, { tmuxSocket }, call);
        return {
          tree,
          agentId,
          plan: async () =>
            toWritePlan("redo", agentId, await tree.planRedo(agentId), (id) => nameIn(tree, id)),
        };
      }),

    "session.apply": ({ id, undo, ...options }, call) =>
      writes.run(options, call, async () => {
        const record = threads.get(id);
        const root = await findThreadRoot(record, capturer);
        // The agent's state must be known now, also when this daemon has only just started.
        parts.followBoundAgents();
        await agents.refresh({ tmuxSocket: record.bindings[0]?.agent?.pane?.tmuxSocket }, { findNew: true });
        const tree = await changes.treeAt(root);
        const plan = () =>
          (undo ? planUnapply : planApply)(threads.get(id), { tree, texts: threads.texts, capturer });
        return { tree, agentId: agentIdOf(record, agents), plan };
      }),
  };
}

function toWritePlan(
  kind: "undo" | "redo",
  agentId: string,
  plan: TurnPlan,
  nameOf: (agentId: string) => string,
): WritePlan {
  const { turn, files, conflicts, reverts, sharedLeft, leftOut } = plan;
  if (conflicts.length > 0) {
    const whose = changedSinceBy(plan.laterAuthors, nameOf);
    throw conflictError(conflicts, `${whose} Take them back first, or edit those lines by hand.`.trim());
  }
  if (files.length === 0 && sharedLeft.length > 0) {
    throw new CueloopError(
      "invalid_state",
      `Nothing was undone, because the changes of turn ${turn.n} are shared, and may be somebody else's: ${listPaths(sharedLeft)}.`,
      { hint: `To take them back all the same, run: cueloop undo ${agentId} --turn ${turn.n} --shared` },
    );
  }
  if (files.length === 0) {
    throw new CueloopError(
      "invalid_state",
      `The files are already as the ${kind} of turn ${turn.n} would leave them.`,
    );
  }
  return { action: { kind, turn }, files, reverts, sharedLeft, leftOut };
}

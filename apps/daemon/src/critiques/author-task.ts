/** Finds what the author of a Thread was asked to do. */
import type { ThreadRecord } from "@cueloop/review/internal";
import { isCheckReport } from "@cueloop/view-model/internal";
import type { AgentRegistry } from "../agents/registry.ts";
import type { ChangeService } from "../changes/change-service.ts";
import { agentIdOf } from "../undo/thread-agent.ts";

/** Resolves to the author's prompts, oldest first, or to none when cueloop has recorded no turn of it. */
export async function authorTask(
  record: ThreadRecord,
  agents: AgentRegistry,
  changes: ChangeService,
): Promise<string[]> {
  const agentId = agentIdOf(record, agents);
  if (agentId === undefined) return [];
  try {
    const { source } = record;
    const root = source && "repoRoot" in source ? source.repoRoot : undefined;
    const tree = (await changes.treeOf(agentId)) ?? (root === undefined ? root : await changes.treeAt(root));
    if (!tree) return [];
    const turns = await tree.withCurrent(async () => tree.agents.turnsOf(agentId));
    // A check's failure is no part of the task, and a critic would report it though it has been mended.
    return turns
      .map(({ prompt }) => prompt)
      .filter((prompt) => prompt.trim() !== "" && !isCheckReport(prompt));
  } catch {
    // The snapshots cannot be read. The critic is still of use without the task.
    return [];
  }
}

/** One agent's own changes: all that the person has not approved, or those of one turn. */
import { isDeepStrictEqual } from "node:util";
import { readWorkspace, watchWorkTree } from "@cueloop/git";
import type { PatchFile } from "@cueloop/review";
import { currentMessage } from "@cueloop/review/internal";
import { errorCode, printableLine, type Source } from "@cueloop/schema";
import type { FileChange } from "@cueloop/schema/internal";
import { type AgentChanges, readAgentChanges } from "../../changes/agent-changes.ts";
import { taskOf } from "../../changes/task.ts";
import { nothingToReview } from "../given-text.ts";
import type { Capture, SourceKind, ThreadContext } from "../source-kind.ts";

type AgentSource = Extract<Source, { kind: "agent" }>;

export const agentSource: SourceKind<"agent"> = {
  async open({ agent, turn: wantedTurn, tmuxSocket }, context, call) {
    const { agentId, name, tree } = await context.changes.findAgent(agent, { tmuxSocket }, call);
    const repoRoot = tree.root;
    const [found, workspace] = await Promise.all([
      readAgentChanges(tree, agentId, wantedTurn, context),
      readWorkspace(repoRoot, context),
    ]);
    const { content, oldFiles, about, upTo, turn } = found;
    if (content === "") throw noChanges(agentId, name, found);
    const task = taskOf(found.turns, turn?.n ?? about.turns[0]) ?? `Changes by ${name}`;
    const meta = { cwd: repoRoot, title: turn ? `Turn ${turn.n}: ${task}` : task };
    const source: Source = { kind: "agent", repoRoot, agentId, turn: turn?.n, upTo, about };
    return { source, type: "diff", meta, content, oldFiles, workspace };
  },

  agentOf: ({ agent, tmuxSocket }) => ({ agent, tmuxSocket }),

  key: ({ repoRoot, agentId, turn }) => [repoRoot, agentId, turn ?? null],

  capture,

  async readImage({ repoRoot }, wanted, file, context) {
    const tree = await context.changes.treeAt(repoRoot);
    const id = wanted.id ?? movedVersion(await tree.changes(), file);
    if (id === undefined) return undefined;
    return tree.snapshots.read([id]).then(
      (versions) => versions.get(id),
      (error: unknown) => (errorCode(error) === "not_found" ? undefined : Promise.reject(error)),
    );
  },

  async isInWorkTree(source, context) {
    const { record, changes, currentContent } = context;
    if ((await capture(source, context)).content !== currentContent()) return false;
    if (source.turn === undefined || record.messages.length > 0) return true;
    // The diff of one turn stays the same while later turns change the files.
    const tree = await changes.treeAt(source.repoRoot);
    const withLater = await readAgentChanges(tree, source.agentId, source.turn, context, true);
    return withLater.content === currentContent();
  },

  live: {
    watch: ({ repoRoot }, env, onChange) =>
      watchWorkTree(repoRoot, (change) => onChange(change === "files" ? "edit" : "check"), { env }),
    refresh: (source, _, context) => capture(source, context),
    currentForMs: () => 0,
  },

  noteVerdict({ repoRoot, agentId, turn, upTo }, record, changes) {
    const message = currentMessage(record);
    // The Source describes the latest revision, so an approval of an earlier one covers nothing that is known.
    if (!message || record.head !== undefined) return;
    const round = `${record.id} ${message.revision}`;
    const withLater = turn === undefined || message.revision > 1;
    changes.noteVerdict(repoRoot, {
      agentId,
      round,
      upTo,
      turn,
      withLater,
      isApproved: message.outcome === "approved",
    });
  },
};

async function capture(source: AgentSource, context: ThreadContext): Promise<Capture> {
  const tree = await context.changes.treeAt(source.repoRoot);
  // What the agent does about feedback on one turn comes in later turns, so the next rounds hold those too.
  const withLater = context.record.messages.length > 0;
  const { content, oldFiles, about, upTo } = await readAgentChanges(
    tree,
    source.agentId,
    source.turn,
    context,
    withLater,
  );
  const next = { ...source, upTo, about };
  return { content, oldFiles, source: isDeepStrictEqual(next, source) ? undefined : next };
}

/** Returns the id of the version that left the file's old path and came to its new one, if only one did. */
function movedVersion(changes: FileChange[], { path, oldPath = path }: PatchFile): string | undefined {
  const left = new Set(changes.map((change) => change.path === oldPath && change.before?.id));
  const moved = new Set(
    changes.flatMap(({ path: at, after }) => (at === path && after && left.has(after.id) ? after.id : [])),
  );
  return moved.size === 1 ? [...moved][0] : undefined;
}

function noChanges(agentId: string, name: string, { turn, about, hasApprovals }: AgentChanges) {
  const when = turn ? ` in turn ${turn.n}` : hasApprovals ? " since its changes were last approved" : "";
  const leftOut = about.notices.flatMap((notice) => (notice.type === "left-out" ? notice.paths : []));
  const but =
    leftOut.length > 0
      ? `, except for files that snapshots leave out: ${printableLine(leftOut.join(", "))}`
      : "";
  return nothingToReview(
    `${name} has changed nothing${when}${but}`,
    `To list its turns, run: cueloop agents turns ${agentId}. For the whole work tree, run cueloop diff there.`,
  );
}

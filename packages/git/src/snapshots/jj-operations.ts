/** Finds what jj commands such as `jj edit` and `jj rebase` have brought into the workspace since the last snapshot. */
import { errorCode } from "@cueloop/schema";
import type { FileChange } from "@cueloop/schema/internal";
import { type JjCommit, readLog, readWorkingCopy, splitWords } from "../jj/commits.ts";
import type { JjView } from "../jj/run-jj.ts";
import { readWrittenChanges } from "../jj/written-changes.ts";
import type { VersionContext } from "./disk-versions.ts";
import { compareCommits } from "./git-operations.ts";
import { temporaryFolder } from "./private-git.ts";

/** With more operations than this between two snapshots, only the net move is used. */
const MAX_OPERATIONS = 1_000;
const OPERATION_FIELDS = [
  "self.id()",
  'self.parents().map(|cueloop_parent| cueloop_parent.id()).join(" ")',
  "self.description().first_line()",
];
/** These operations record or discard the author's work, or take over what git has done, which its reflog has. */
const BRINGS_NOTHING_IN = /^(snapshot working copy|abandon commit|import git head)/;
/** The commands whose operations do not start with their name. */
const COMMANDS = [
  [/^fetch /, "git fetch"],
  [/^(restore to|revert) operation/, "op"],
  [/^reconcile /, "workspace update-stale"],
] as const;

interface Operation {
  id: string;
  description: string;
}

/** Returns the operations, oldest first, with the versions that their commits have of `paths`. */
export async function findJjOperations(
  context: VersionContext,
  since: string | undefined,
  paths: Set<string>,
): Promise<{ name: string; files: FileChange[]; isAbort?: boolean }[]> {
  const { jj: view } = context.tree;
  if (!view || since === undefined || since === view.operation || paths.size === 0) return [];
  const found = [];
  try {
    const operations = await operationsSince(view, since);
    if (operations.every(({ description }) => BRINGS_NOTHING_IN.test(description))) return [];
    const [first, last] = await Promise.all([
      readWorkingCopy({ ...view, operation: since }),
      readWorkingCopy(view),
    ]);
    for (const { description, before, after } of await findMoves(view, operations, first, last)) {
      if (BRINGS_NOTHING_IN.test(description) || isEditOf(before, after)) continue;
      const files = (await compare(context, view, before, after)).filter(({ path }) => paths.has(path));
      if (files.length > 0) found.push({ name: commandOf(description), files });
    }
  } catch (error) {
    // An operation may have been removed, and a colocated workspace is still recorded on a machine without jj.
    if (errorCode(error) !== "jj_failed" && errorCode(error) !== "jj_missing") throw error;
  }
  return found;
}

/** Returns the operations that lead from `since` to the view's, oldest first. */
async function operationsSince(view: JjView, since: string): Promise<Operation[]> {
  const entries = await readLog(view, ["operation", "log", `--limit=${MAX_OPERATIONS}`], OPERATION_FIELDS);
  const routes = new Map<string, Operation[]>([[since, []]]);
  for (const [id = "", parents = "", description = ""] of entries.toReversed()) {
    const route = splitWords(parents)
      .map((parent) => routes.get(parent))
      .find((each) => each !== undefined);
    if (route) routes.set(id, [...route, { id, description }]);
  }
  return routes.get(view.operation) ?? [{ id: view.operation, description: "commands" }];
}

/**
 * Returns the operations that changed the working-copy commit. Most may be those of other workspaces, and jj has to be
 * run for each that is looked at, so the list is halved until a part has the same commit at both ends.
 */
async function findMoves(
  view: JjView,
  operations: Operation[],
  before: JjCommit | undefined,
  after: JjCommit | undefined,
): Promise<{ description: string; before: JjCommit; after: JjCommit }[]> {
  const half = Math.ceil(operations.length / 2);
  const middle = operations[half - 1];
  if (!middle || !before || !after || before.id === after.id) return [];
  if (operations.length === 1) return [{ description: middle.description, before, after }];
  const between = await readWorkingCopy({ ...view, operation: middle.id });
  return [
    ...(await findMoves(view, operations.slice(0, half), before, between)),
    ...(await findMoves(view, operations.slice(half), between, after)),
  ];
}

/** The same change on the same parents differs only by its author's own doing, as after `jj restore`. */
function isEditOf(before: JjCommit, after: JjCommit): boolean {
  return before.changeId === after.changeId && before.parents.join() === after.parents.join();
}

function compare({ tree, store }: VersionContext, view: JjView, before: JjCommit, after: JjCommit) {
  if (!before.hasConflicts && !after.hasConflicts) return compareCommits(tree, before.id, after.id);
  const target = { store, format: tree.format, scratch: temporaryFolder(tree.folder) };
  return readWrittenChanges(view, [`--from=${before.id}`, `--to=${after.id}`], target);
}

function commandOf(description: string): string {
  return `jj ${COMMANDS.find(([pattern]) => pattern.test(description))?.[1] ?? /^\w*/.exec(description)?.[0]}`;
}

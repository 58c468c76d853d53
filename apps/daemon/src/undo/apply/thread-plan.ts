/** Plans `session.apply` for a Thread: it finds the Thread's files, and reads what the plan needs from git. */
import path from "node:path";
import { changeId, versionIds } from "@cueloop/authorship/internal";
import { findRoot } from "@cueloop/git";
import { readCheckedOutBlob } from "@cueloop/git/internal";
import * as review from "@cueloop/review/internal";
import { CueloopError, errorCode, printableLine } from "@cueloop/schema";
import type { TrackedTree } from "../../changes/tracked-tree.ts";
import type { Capturer } from "../../sources/capturer.ts";
import { listPaths } from "../conflict.ts";
import type { WritePlan } from "../write-plan.ts";
import { realTreeDisk } from "../writer/tree-disk.ts";
import { WorkTree } from "../writer/work-tree.ts";
import { planEdits, planTakeBack } from "./plan-apply.ts";
import { PlannedFiles } from "./planned-files.ts";
import type { ReadSide } from "./whole-files.ts";

interface Parts {
  tree: TrackedTree;
  texts: review.Texts;
  capturer: Capturer;
}

/** Returns the absolute path of a reviewed document, or undefined for a diff. */
function documentFileOf({ id, type, source, meta, workspace }: review.ThreadRecord): string | undefined {
  if (type === "diff") return undefined;
  const adapterPath = source ? undefined : (meta.prototypePath ?? meta.planPath);
  const file = source?.kind === "file" ? source.path : adapterPath;
  if (file !== undefined) return path.resolve(meta.cwd ?? workspace.repoRoot, file);
  throw new CueloopError(
    "invalid_state",
    `The ${type} of this review did not come from a file, so there is none to write.`,
    {
      hint: `To print it with your edits, run: cueloop session content ${id} --working-copy`,
    },
  );
}

/** Resolves to the root of the work tree that has the Thread's files. */
export async function findThreadRoot(record: review.ThreadRecord, capturer: Capturer): Promise<string> {
  const file = documentFileOf(record);
  const folder = file === undefined ? record.workspace.repoRoot : path.dirname(file);
  const root = await capturer.runFor(record, (context) => findRoot(folder, context));
  if (root !== undefined) return root;
  throw new CueloopError("not_a_repository", `${printableLine(file ?? folder)} is not in a git repository.`, {
    hint: "cueloop writes only to a git work tree. Send your verdict, and the agent makes the changes.",
  });
}

export async function planApply(
  record: review.ThreadRecord,
  { tree, texts, capturer }: Parts,
): Promise<WritePlan> {
  const wanted = review.reviewEdits(record, texts);
  const readSide: ReadSide = async (side) =>
    (record.source?.kind === "agent" ? await readSnapshotBlob(tree, side.id) : undefined) ??
    capturer.runFor(record, (context) => readCheckedOutBlob(tree.root, side, context));
  const file = documentFileOf(record);
  const planned = new PlannedFiles(new WorkTree(tree.root, realTreeDisk));
  await planEdits(planned, wanted, { documentPath: file && path.relative(tree.root, file), readSide });
  const files = await planned.toChanges(
    (contents) => tree.snapshots.put(contents),
    "Those lines are no longer as the review shows them. Open the review again, or make the change by hand.",
  );
  if (files.length === 0) throw nothingToApply(record, wanted);
  const action = { kind: "apply", threadId: record.id, parts: wanted.parts } as const;
  return { action, files, reverts: [], sharedLeft: [], leftOut: wanted.outdated };
}

async function readSnapshotBlob({ snapshots }: TrackedTree, id: string): Promise<Buffer | undefined> {
  try {
    return (await snapshots.read([id])).get(id);
  } catch (error) {
    // A review that fell back on the whole tree names the repository's blobs, which no snapshot need hold.
    if (error instanceof CueloopError && errorCode(error) !== "stopping") return undefined;
    throw error;
  }
}

function nothingToApply(record: review.ThreadRecord, { edits, editedCopy, outdated }: review.ReviewEdits) {
  const refusal = (cause: string, hint: string) =>
    new CueloopError("invalid_state", `This review has nothing to apply: ${cause}.`, { hint });
  if (outdated.length > 0) {
    const cause = `the suggestions in ${listPaths(outdated)} are for lines that the review's new side does not have`;
    return refusal(cause, "Write them again on the present lines, or leave them to the agent.");
  }
  if (edits.length > 0 || editedCopy)
    return refusal("the files are already as it asks", "Nothing was written.");
  if (record.applies?.length)
    return refusal("all of it has been applied", `To take that back, run: cueloop apply ${record.id} --undo`);
  return refusal(
    "it has no rejections or suggestions",
    "Reject a change or write a suggestion in the review first.",
  );
}

export async function planUnapply(record: review.ThreadRecord, { tree, texts }: Parts): Promise<WritePlan> {
  const apply = review.latestApply(record, texts);
  if (apply?.root !== tree.root) {
    throw new CueloopError("invalid_state", "This review has no apply to take back.", {
      hint: `--undo takes back what this wrote: cueloop apply ${record.id}`,
    });
  }
  const planned = new PlannedFiles(new WorkTree(tree.root, realTreeDisk));
  planTakeBack(planned, apply.files, await tree.snapshots.read(versionIds(apply.files)));
  const files = await planned.toChanges(
    (contents) => tree.snapshots.put(contents),
    "Those lines have changed since they were applied. Take that change back first, or edit them by hand.",
  );
  const action = {
    kind: "unapply",
    threadId: record.id,
    applyId: apply.writeId,
    parts: apply.parts,
  } as const;
  // Cancelling the apply gives its lines back to the agent, so that the agent's turn can be undone again.
  const step = tree.timeline.writeWithId(apply.writeId)?.step;
  const reverts = step === undefined ? [] : [changeId({ step, author: { type: "apply", reverts: [] } })];
  return { action, files, reverts, sharedLeft: [], leftOut: [] };
}

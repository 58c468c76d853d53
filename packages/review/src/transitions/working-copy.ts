/** Transitions of the reviewer's own copy of the text. The agent gets its difference from the submitted one. */
import { checkSize } from "@cueloop/schema/internal";
import { blocksOf } from "../markdown/parse.ts";
import { splitLines } from "../anchors/content.ts";
import type { Context } from "../thread/context.ts";
import { compareBlocks, withBlock, withoutBlock } from "../markdown/cuts.ts";
import { withEntry } from "../thread/history.ts";
import { assertPending, assertUnchanged, currentRevision, type ThreadRecord } from "../thread/record.ts";
import { refuse } from "../thread/refuse.ts";

interface Read {
  /** The id of the submitted text that the reviewer read. */
  contentId?: string;
}

/** Sets the working copy. Passing no text, or the submitted text, clears it. */
export function setWorkingCopy(
  record: ThreadRecord,
  { workingCopy, contentId: readId }: Read & { workingCopy?: string },
  context: Context,
): ThreadRecord {
  assertPending(record);
  assertUnchanged(record, readId, "make your edit");
  const submittedId = currentRevision(record).contentId;
  checkSize("artifact", "The edited text", workingCopy ?? "");
  const contentId = workingCopy === undefined ? submittedId : context.texts.put(workingCopy);
  if (contentId === (record.workingCopyId ?? submittedId)) return record;
  const workingCopyId = contentId === submittedId ? undefined : contentId;
  return withEntry({ ...record, workingCopyId, curation: undefined }, { type: "edit", contentId }, context);
}

export function cutBlock(
  record: ThreadRecord,
  { blockIndex, contentId }: Read & { blockIndex: number },
  context: Context,
): ThreadRecord {
  const { working } = documentTexts(record, contentId, context);
  const blocks = blocksOf(splitLines(working));
  const block = blocks[blockIndex] ?? refuseBlock(blockIndex, blocks.length, "The working copy");
  return setWorkingCopy(record, { workingCopy: withoutBlock(working, block) }, context);
}

export function restoreBlock(
  record: ThreadRecord,
  { baseBlockIndex, line = Infinity, contentId }: Read & { baseBlockIndex: number; line?: number },
  context: Context,
): ThreadRecord {
  const { submitted, working } = documentTexts(record, contentId, context);
  const statuses = compareBlocks(submitted, working);
  const status =
    statuses[baseBlockIndex] ?? refuseBlock(baseBlockIndex, statuses.length, `The submitted ${record.type}`);
  if (!status.cut) {
    refuse(`Block ${baseBlockIndex} is not cut.`, "Count the blocks of the submitted text, from 0.");
  }
  // Lines count from 1. A client that counts them from 0 names the block's own place with one less.
  const before = line === status.line - 1 ? status.line : line;
  // The blocks that were cut along with a list item come back with it.
  const restored = { ...status.block };
  for (const { block, cut } of statuses.slice(baseBlockIndex + 1)) {
    if (!cut || block.lastLine > (restored.lastNestedLine ?? 0)) break;
    restored.lastLine = block.lastLine;
  }
  return setWorkingCopy(record, { workingCopy: withBlock(working, submitted, restored, before) }, context);
}

function documentTexts(record: ThreadRecord, readId: string | undefined, { texts }: Context) {
  assertPending(record);
  assertUnchanged(record, readId, "make your edit");
  if (record.type === "diff") {
    refuse("A diff has no blocks.", "Reject a hunk instead, with: cueloop session curate");
  }
  const { contentId } = currentRevision(record);
  return { submitted: texts.get(contentId), working: texts.get(record.workingCopyId ?? contentId) };
}

function refuseBlock(index: number, count: number, text: string): never {
  refuse(
    `${text} has no block ${index}.`,
    count === 0 ? "It has no blocks at all." : `Its blocks are 0 to ${count - 1}.`,
  );
}

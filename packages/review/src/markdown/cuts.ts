/** Cuts a block out of a document and puts it back. Every other line keeps its bytes. */
import { diffArrays } from "diff";
import type { Block } from "./blocks.ts";
import { blocksOf } from "./parse.ts";
import { splitLines } from "../anchors/content.ts";
import { MAX_EDITED_LINES } from "../patch/patch.ts";

/** What has become of a submitted block in the working copy. */
export type BlockStatus =
  /** `blockIndex` is what `session.cutBlock` takes. */
  | { block: Block; cut: false; blockIndex: number }
  /** Cut, or edited into something else. `line` is what `session.restoreBlock` takes to put it where it was. */
  | { block: Block; cut: true; line: number };

/** @deprecated Use `BlockStatus`. */
export type BlockFate = BlockStatus;

interface Document {
  /** Each with its line end. */
  lines: string[];
  blocks: Block[];
}

const BOM = "\ufeff";
const isBlank = (line: string | undefined) => line?.trim() === "";
const lineEndOf = (text: string) => (text.includes("\r\n") ? "\r\n" : "\n");

function read(text: string): Document {
  const body = text.startsWith(BOM) ? text.slice(1) : text;
  const ended = body === "" || body.endsWith("\n") ? body : body + lineEndOf(body);
  return { lines: ended.match(/[^\n]*\n/g) ?? [], blocks: blocksOf(splitLines(text)) };
}

/** With the byte order mark and the last line end that `model` has. */
function write(lines: string[], model: string): string {
  const body = lines.join("");
  return (model.startsWith(BOM) ? BOM : "") + (model.endsWith("\n") ? body : body.replace(/\r?\n$/, ""));
}

const linesOf = ({ lines }: Document, block: Block) => lines.slice(block.firstLine - 1, block.lastLine);
const textsOf = (document: Document) =>
  document.blocks.map((block) => linesOf(document, block).join("").replaceAll("\r\n", "\n"));

/** Returns the status of each block of the submitted text, by its index there. */
export function compareBlocks(submitted: string, workingCopy: string): BlockStatus[] {
  const base = read(submitted);
  const working = read(workingCopy);
  const parts = diffArrays(textsOf(base), textsOf(working), { maxEditLength: MAX_EDITED_LINES }) ?? [
    { added: false, removed: true, count: base.blocks.length },
  ];
  const statuses: BlockStatus[] = [];
  let blockIndex = 0;
  for (const { added, removed, count } of parts) {
    if (added) blockIndex += count;
    const line = working.blocks[blockIndex]?.firstLine ?? working.lines.length + 1;
    for (const block of added ? [] : base.blocks.slice(statuses.length, statuses.length + count)) {
      statuses.push(removed ? { block, cut: true, line } : { block, cut: false, blockIndex: blockIndex++ });
    }
  }
  return statuses;
}

/** Cuts a block, along with the blocks that are nested in it. */
export function withoutBlock(text: string, block: Block): string {
  const { lines, blocks } = read(text);
  const lastLine = block.lastNestedLine ?? block.lastLine;
  const above = lines.slice(0, block.firstLine - 1);
  const below = lines.slice(lastLine);
  const kept = blocks.filter(({ firstLine }) => firstLine < block.firstLine || firstLine > lastLine);
  if (below.every(isBlank)) while (isBlank(above.at(-1))) above.pop();
  else if (above.length === 0 || isBlank(above.at(-1))) while (isBlank(below[0])) below.shift();
  const rest = write([...above, ...below], text);
  // Two paragraphs that only this block kept apart must not become one.
  if (read(rest).blocks.length === kept.length) return rest;
  return write([...above, lineEndOf(text), ...below], text);
}

/** Puts a submitted block before `line` of the working copy, or before the block that holds that line. */
export function withBlock(workingCopy: string, submitted: string, block: Block, line: number): string {
  const base = read(submitted);
  const working = read(workingCopy);
  const next = working.blocks.find(({ lastLine }) => line <= lastLine);
  const previous = working.blocks.findLast(({ lastLine }) => lastLine < line);
  const gap = (neighbour: Block | undefined, blanks: string[]) => {
    if (!neighbour || (neighbour.kind === "item" && block.kind === "item" && isInTightList(base, block)))
      return [];
    return blanks.length > 0 ? blanks : [lineEndOf(submitted)];
  };
  const start = previous?.lastLine ?? 0;
  const end = next ? next.firstLine - 1 : working.lines.length;
  const blanks = working.lines.slice(start, end);
  const restored = write(
    [
      ...working.lines.slice(0, start),
      ...gap(previous, blanks),
      ...linesOf(base, block),
      ...gap(next, blanks),
      ...working.lines.slice(end),
    ],
    workingCopy === "" ? submitted : workingCopy,
  );
  // With every block back in its order, the blank lines between them are back too.
  return JSON.stringify(textsOf(read(restored))) === JSON.stringify(textsOf(base)) ? submitted : restored;
}

function isInTightList({ blocks }: Document, { firstLine, lastLine }: Block): boolean {
  return blocks.some(
    (other) =>
      other.kind === "item" && (other.lastLine === firstLine - 1 || other.firstLine === lastLine + 1),
  );
}

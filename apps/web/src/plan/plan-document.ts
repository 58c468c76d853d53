/** Joins a document's lines, as the view model has them, to the blocks that are rendered. It uses no DOM. */
import type { Line } from "@cueloop/view-model/internal";
import type { Nodes, Root } from "mdast";
import { parsePlan } from "./parse-plan.ts";

/** A part of the page that the cursor can rest on: a paragraph, a heading, some code, or a row of a table. */
export interface Block {
  node: Nodes;
  lines: Line[];
  /** The node that comments on the block are shown under. For a row, that is its table. */
  holder: Nodes;
}

export interface PlanDocument {
  /** The lines that are rendered, joined. They include the reviewer's cuts and additions, but no line of an earlier round. */
  source: string;
  root: Root;
  blocks: Block[];
  /** Returns the block that a line is shown in. A blank line counts with the block above, and a removed one with the block below. */
  blockOf(line: Line): Block | undefined;
  /** Returns where a rendered line starts in `source`. */
  offsetOf(line: Line): number | undefined;
  /** Returns the lines that hold this range of `source`, and the range as offsets into them. */
  linesBetween(from: number, to: number): { lines: Line[]; words: [number, number] };
}

/** A list or a quote that is nested deeper than this is shown as it was written. */
const MAX_DEPTH = 40;

export function leavesOf(node: Nodes, depth = 0): Omit<Block, "lines">[] {
  if (node.type === "table") return node.children.map((row) => ({ node: row, holder: node }));
  const isParent =
    node.type === "root" || node.type === "list" || node.type === "listItem" || node.type === "blockquote";
  if (!isParent || node.children.length === 0 || depth > MAX_DEPTH) return [{ node, holder: node }];
  return node.children.flatMap((child) => leavesOf(child, depth + 1));
}

export function planDocument(all: readonly Line[]): PlanDocument {
  const rendered = all.filter(({ kind, edit }) => kind !== "removed" || edit);
  // The parser would take a lone carriage return for the end of a line.
  const source = rendered.map(({ text }) => text.replaceAll("\r", " ")).join("\n");
  const root = parsePlan(source);
  const offsets = new Map<Line, number>();
  let offset = 0;
  for (const line of rendered) {
    offsets.set(line, offset);
    offset += line.text.length + 1;
  }

  const blocks = leavesOf(root).map(({ node, holder }): Block => {
    // A table's header stands for the whole table, as it does when it is cut.
    const { position } = holder.type === "table" && holder.children[0] === node ? holder : node;
    return { node, holder, lines: rendered.slice((position?.start.line ?? 1) - 1, position?.end.line) };
  });
  const owners = new Map(blocks.flatMap((block) => block.lines.map((line) => [line, block] as const)));
  let below = blocks.at(-1);
  for (const line of all.toReversed()) {
    below = owners.get(line) ?? below;
    if (below && !offsets.has(line)) owners.set(line, below);
  }
  let above = blocks[0];
  for (const line of rendered) {
    above = owners.get(line) ?? above;
    if (above) owners.set(line, above);
  }

  return {
    source,
    root,
    blocks,
    blockOf: (line) => owners.get(line),
    offsetOf: (line) => offsets.get(line),
    linesBetween(from, to) {
      const first = rendered.findLastIndex((line) => (offsets.get(line) ?? 0) <= from);
      const lines = rendered.slice(first).filter((line) => (offsets.get(line) ?? 0) < to);
      const start = (lines[0] && offsets.get(lines[0])) ?? 0;
      return { lines, words: [from - start, to - start] };
    },
  };
}

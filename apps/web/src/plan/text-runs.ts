/** Finds where each character of a rendered text came from in the source, so that a selection can be quoted exactly. */
import type { Code, InlineCode, Text } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

/** Shown text and its source, `from` up to `to`. Unless the two are equally long, the run cannot be divided. */
export interface Run {
  text: string;
  from: number;
  to: number;
}

const ESCAPE_OR_REFERENCE = /\\[!-/:-@[-`{-~]|&(?:#\d{1,7}|#x[\da-f]{1,6}|[\da-z]{1,31});/iy;

function decode(written: string): string {
  if (written.startsWith("\\")) return written.slice(1);
  const [paragraph] = fromMarkdown(written).children;
  const [text] = paragraph?.type === "paragraph" ? paragraph.children : [];
  return text?.type === "text" ? text.value : written;
}

export function runsOf(node: Text | InlineCode | Code, source: string): Run[] {
  const start = node.position?.start.offset ?? 0;
  const written = source.slice(start, node.position?.end.offset);
  const runs = node.type === "code" ? codeRuns(node.value, written) : inlineRuns(node, written);
  return runs.map(({ text, from, to }) => ({ text, from: start + from, to: start + to }));
}

/** Each line of a block of code is the end of its line in the source. What comes before it is indent or quote marks. */
function codeRuns(value: string, written: string): Run[] {
  const lines = written.split("\n");
  const shown = value.split("\n");
  const isFenced = !/^\s/.test(written);
  let end = isFenced ? (lines.shift()?.length ?? 0) : -1;
  return shown.map((text, index) => {
    const { length } = lines[index] ?? "";
    end = Math.min(written.length, end + 1 + length);
    const feed = index < shown.length - 1 ? "\n" : "";
    return { text: text + feed, from: end - Math.min(text.length, length), to: end + feed.length };
  });
}

/** Walks the text and its source together, and passes over the source's characters that are not shown. */
function inlineRuns({ type, value }: Text | InlineCode, written: string): Run[] {
  const runs: Run[] = [];
  let at = type === "inlineCode" ? written.search(/[^`]/) : 0;
  for (let index = 0; index < value.length;) {
    ESCAPE_OR_REFERENCE.lastIndex = at;
    const special = type === "text" ? ESCAPE_OR_REFERENCE.exec(written)?.[0] : undefined;
    // An address in a link keeps its references as they were written.
    const decoded = special && !value.startsWith(special, index) ? decode(special) : undefined;
    const isDecoded = special !== undefined && decoded !== undefined && value.startsWith(decoded, index);
    const text = isDecoded ? decoded : value.charAt(index);
    if (!isDecoded && at < written.length && written[at] !== text && written[at] !== "\0") {
      at++;
      continue;
    }
    const to = Math.min(written.length, at + (isDecoded ? special.length : 1));
    const last = runs.at(-1);
    if (last?.to === at && !isDecoded && isDivisible(last) && to > at) {
      last.text += text;
      last.to = to;
    } else runs.push({ text, from: at, to });
    at = to;
    index += text.length;
  }
  return runs;
}

export const isDivisible = ({ text, from, to }: Run) => text.length === to - from;

/** A range of the source, and the class that its text is drawn with. */
export type Mark = [from: number, to: number, className: string];

/** Divides a run wherever a mark starts or ends, and gives each piece the classes of the marks over it. */
export function markedPieces(run: Run, marks: readonly Mark[]): (Run & { className: string })[] {
  const over = marks.filter(([from, to]) => from < run.to && to > run.from);
  const inner = isDivisible(run) ? over.flatMap(([from, to]) => [from, to]) : [];
  const edges = [...new Set(inner.filter((edge) => edge > run.from && edge < run.to))].sort((a, b) => a - b);
  return [run.from, ...edges].map((from, index) => {
    const to = edges[index] ?? run.to;
    const text = edges.length === 0 ? run.text : run.text.slice(from - run.from, to - run.from);
    const classes = over.filter(([start, end]) => start < to && end > from).map(([, , name]) => name);
    return { text, from, to, className: [...new Set(classes)].join(" ") };
  });
}

/** Writes a diff or a document with its line numbers, in parts that each fit into one prompt. */
import type { FileContents } from "@cueloop/schema";
import { type Content, splitLines } from "../anchors/content.ts";
import { hunkLines, type PatchFile } from "../patch/patch.ts";

/** About 30,000 tokens, which leaves any current model room to read the files around the change. */
const MAX_PART_CHARS = 100_000;
/** Each part costs the person a Turn of a paid model. */
const MAX_PARTS = 4;
/** A longer line is generated or is data. */
const MAX_LINE_CHARS = 10_000;
const MAX_NAMED = 30;
const GENERATED = /(^|\/)([^/]*[.-]lock(\.json|\.yaml)?|go\.sum)$|\.(min\.(js|css)|map|snap)$/;

interface Row {
  text: string;
  /** Its number in the new file, or else in the old one. */
  line?: number;
}

interface Section {
  path: string;
  heading: string;
  rows: Row[];
}

export interface Parts {
  parts: string[];
  /** The files and lines that no part has. */
  leftOut: string[];
}

function sectionOf({ path, oldPath, status, binary, hunks }: PatchFile): Section {
  const rows = hunks.flatMap((hunk, index): Row[] => [
    ...(index > 0 ? [{ text: "…", line: hunk.newStart }] : []),
    ...hunkLines(hunk).map(({ kind, text, oldLine, newLine }) => {
      const line = newLine ?? oldLine;
      return { line, text: `${line} ${kind === "added" ? "+" : kind === "removed" ? "-" : " "}${text}` };
    }),
  ]);
  const facts = [status, oldPath && `was ${JSON.stringify(oldPath)}`, binary && "binary"].filter(Boolean);
  return { path, heading: `File ${JSON.stringify(path)} (${facts.join(", ")})`, rows };
}

function sectionsOf(content: Content): Section[] {
  if (content.kind === "diff") return content.files.map(sectionOf);
  const rows = content.lines.map((text, index) => ({ line: index + 1, text: `${index + 1} ${text}` }));
  return [{ path: content.path, heading: `File ${JSON.stringify(content.path)}`, rows }];
}

const sizeOf = ({ heading, rows }: Section) =>
  rows.reduce((sum, { text }) => sum + Math.min(text.length, MAX_LINE_CHARS) + 1, heading.length + 2);

/** A file stays in one part if any part could hold it. Where not all fits, generated and very large files go last. */
export function splitIntoParts(content: Content): Parts {
  const sections = sectionsOf(content).map((section) => ({ ...section, size: sizeOf(section) }));
  const rank = ({ path, size }: (typeof sections)[number]) =>
    GENERATED.test(path) ? 2 : Number(size > MAX_PART_CHARS);
  const parts = [""];
  const leftOut =
    content.kind === "diff" ? content.files.flatMap(({ omitted, path }) => (omitted ? path : [])) : [];
  const room = () => MAX_PART_CHARS - (parts.at(-1)?.length ?? 0);
  const write = (text: string) => parts.push(`${parts.pop() ?? ""}${text}\n`);
  const startPart = () => parts.length < MAX_PARTS && parts.push("") > 0;

  for (const { path, heading, rows, size } of sections.toSorted((a, b) => rank(a) - rank(b))) {
    const needed = size <= MAX_PART_CHARS ? size : heading.length + MAX_LINE_CHARS * 2;
    if (needed > room() && !startPart()) {
      leftOut.push(path);
      continue;
    }
    write(`\n${heading}`);
    for (const { text, line } of rows) {
      const shown = text.slice(0, MAX_LINE_CHARS);
      if (shown.length >= room()) {
        if (!startPart()) {
          leftOut.push(`${path} from line ${line}`);
          break;
        }
        write(`\n${heading}, continued`);
      }
      if (shown !== text) leftOut.push(`the end of ${path}:${line}`);
      write(shown);
    }
  }
  const more = leftOut.length > MAX_NAMED ? [`${leftOut.length - MAX_NAMED} more`] : [];
  return {
    parts: parts.map((part) => part.slice(1, -1)),
    leftOut: [...leftOut.slice(0, MAX_NAMED), ...more],
  };
}

/** Writes as many of the modified files as fit into the room that a part leaves, the smallest first. */
export function wholeFilesBeside(part: string, files: FileContents[]): string {
  const wanted = files.filter(({ status, path }) => status === "modified" && !GENERATED.test(path));
  let text = "";
  for (const { path, newContents } of wanted.toSorted(
    (a, b) => a.newContents.length - b.newContents.length,
  )) {
    const rows = splitLines(newContents).map((row, index) => `${index + 1} ${row}`);
    const longer = `${text}\n\nFile ${JSON.stringify(path)}\n${rows.join("\n")}`;
    if (part.length + longer.length > MAX_PART_CHARS) break;
    text = longer;
  }
  return text.trimStart();
}

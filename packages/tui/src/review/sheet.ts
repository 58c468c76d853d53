/** A revision as one list of items, top to bottom. An item becomes rows only when it is on screen. */
import { type Content, type DiffLine, headingsOf, hunkLines, type PatchFile } from "@cueloop/review";
import type { Location } from "@cueloop/schema";

export interface SheetFile {
  path: string;
  /** What happened to it, besides its lines: `renamed from a.ts`, `binary`. */
  facts: string[];
  added: number;
  removed: number;
  /** Its items are from `start`, its title, up to `end`. */
  start: number;
  end: number;
}

export type Item =
  /** Draws nothing. Comments that have no file hang from it. */
  | { kind: "top"; file?: undefined }
  | { kind: "title" | "no-lines"; file: SheetFile }
  | { kind: "gap"; file: SheetFile; skipped: number }
  | { kind: "line"; file: SheetFile; line: DiffLine; opensSection: boolean };

export interface Sheet {
  isDiff: boolean;
  items: Item[];
  files: SheetFile[];
  /** The width of the largest line number. */
  digits: number;
}

export function buildSheet(content: Content): Sheet {
  const items: Item[] = [{ kind: "top" }];
  const files: SheetFile[] = [];
  let lastNumber = 0;
  const addFile = (path: string, facts: string[], fill: (file: SheetFile) => void) => {
    const file = { path, facts, added: 0, removed: 0, start: items.length, end: 0 };
    items.push({ kind: "title", file });
    fill(file);
    if (items.length === file.start + 1) items.push({ kind: "no-lines", file });
    file.end = items.length;
    files.push(file);
  };

  if (content.kind === "document") {
    lastNumber = content.lines.length;
    const headings = new Set(headingsOf(content.lines).map(({ line }) => line));
    addFile(content.path, [], (file) =>
      content.lines.forEach((text, index) => {
        const line = { kind: "context", text, newLine: index + 1 } as const;
        items.push({ kind: "line", file, line, opensSection: headings.has(index + 1) });
      }),
    );
  } else {
    for (const patch of content.files) {
      addFile(patch.path, factsOf(patch), (file) => {
        let next = 1;
        for (const hunk of patch.hunks) {
          if (hunk.newStart > next) items.push({ kind: "gap", file, skipped: hunk.newStart - next });
          next = hunk.newStart + hunk.newLines;
          lastNumber = Math.max(lastNumber, next - 1, hunk.oldStart + hunk.oldLines - 1);
          const lines = hunkLines(hunk);
          const firstChange = lines.find(({ kind }) => kind !== "context");
          for (const line of lines) {
            if (line.kind !== "context") file[line.kind]++;
            items.push({ kind: "line", file, line, opensSection: line === firstChange });
          }
        }
      });
    }
  }
  return { isDiff: content.kind === "diff", items, files, digits: Math.max(2, String(lastNumber).length) };
}

const MODE_NAMES: Record<string, string> = {
  "100644": "plain file",
  "100755": "executable",
  "120000": "symbolic link",
};

function factsOf({ status, oldPath, binary, submodule, oldMode, newMode }: PatchFile): string[] {
  const named = (mode: string) => MODE_NAMES[mode] ?? mode;
  const onlyMode = oldMode ?? newMode ?? "100644";
  return [
    status === "added" && "new",
    status === "deleted" && "deleted",
    oldPath !== undefined && `${status} from ${oldPath}`,
    binary && "binary",
    submodule && "submodule",
    oldMode && newMode
      ? `${named(oldMode)} → ${named(newMode)}`
      : !submodule && onlyMode !== "100644" && named(onlyMode),
  ].filter((fact) => typeof fact === "string");
}

/** The cursor rests on lines, and on a file that has none. */
export function isStop(item: Item | undefined): boolean {
  return item?.kind === "line" || item?.kind === "no-lines";
}

/** The nearest item past `from`, in that direction, that passes the test. */
export function seek(
  { items }: Sheet,
  from: number,
  step: 1 | -1,
  test: (item: Item) => boolean,
): number | undefined {
  for (let index = from + step, item; (item = items[index]); index += step) if (test(item)) return index;
  return undefined;
}

/** Where the cursor lands in a file: its first change, or the first line of a document. */
export function entryOf(sheet: Sheet, file: SheetFile): number {
  const isEntry = (item: Item) =>
    sheet.isDiff && item.kind === "line" ? item.line.kind !== "context" : isStop(item);
  return Math.min(seek(sheet, file.start, 1, isEntry) ?? Infinity, file.end - 1);
}

/** The item of one line of a file, if the sheet shows that line. */
export function findLine(
  sheet: Sheet,
  { path, side }: Location,
  number: number | undefined,
): number | undefined {
  const key = side === "old" ? "oldLine" : "newLine";
  for (const file of number === undefined ? [] : sheet.files.filter((candidate) => candidate.path === path)) {
    for (let index = file.start; index < file.end; index++) {
      const item = sheet.items[index];
      if (item?.kind === "line" && item.line[key] === number) return index;
    }
  }
  return undefined;
}

/** The place that these items stand for. Removed lines alone are on the old side; with added ones, the new. */
export function locationOf({ items }: Sheet, from: number, to: number): Location | undefined {
  const path = items[from]?.file?.path;
  if (path === undefined) return undefined;
  const lines = items
    .slice(Math.min(from, to), Math.max(from, to) + 1)
    .flatMap((item) => (item.kind === "line" ? item.line : []));
  const has = (kind: DiffLine["kind"]) => lines.some((line) => line.kind === kind);
  const side = has("removed") && !has("added") ? "old" : "new";
  const numbers = lines.flatMap((line) => (side === "old" ? line.oldLine : line.newLine) ?? []);
  return { path, side, line: numbers[0], endLine: numbers.length > 1 ? numbers.at(-1) : undefined };
}

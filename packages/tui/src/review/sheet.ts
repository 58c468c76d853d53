/**
 * All that is under review as one list of items, top to bottom. A file is laid out when one of its items is first
 * asked for, so a place is a spot: a number that orders items without counting those above.
 */
import type { Location, ThreadDiscussion } from "@cueloop/schema";
import { type Item, type Laid, layOut, type Range, rejectedRanges } from "./items.ts";
import { gather, type Margin } from "./margins.ts";
import { isChange, type Material, type MaterialFile, once } from "./material/material.ts";

const SPOTS_PER_SECTION = 2 ** 26;

/** How the person has chosen to read. */
export interface Reading {
  split: "auto" | "split" | "stacked";
  wrap: boolean;
  whitespace: boolean;
  /** With "auto" it shows if the screen is wide enough. */
  sidebar: boolean | "auto";
  source: boolean;
  filter: string;
  /** Both by path. */
  folds: ReadonlyMap<string, boolean>;
  opened: ReadonlyMap<string, readonly Range[]>;
}

export interface Section {
  /** The spot of its title. */
  start: number;
  /** The first section has none: it holds what is said about the review as a whole. */
  file?: MaterialFile;
  said: Margin;
  laid(): Laid;
}

export type Sheet = [top: Section, ...files: Section[]];

function passesFilter(path: string, filter: string): boolean {
  const passes = (word: string): boolean =>
    word.startsWith("!") ? word === "!" || !passes(word.slice(1)) : path.toLowerCase().includes(word);
  return filter
    .toLowerCase()
    .split(/[\s*]+/)
    .every(passes);
}

export function buildSheet(
  material: Material,
  thread: ThreadDiscussion,
  reading: Reading,
  { split, width }: { split: boolean; width: number },
): Sheet {
  // A file that became a link has two parts, the old side first.
  const fileOf = (location: Location | undefined) => {
    if (!material.isDiff) return location && material.files[0];
    const isIt = ({ path }: MaterialFile) => path === location?.path;
    return location?.side === "old" ? material.files.find(isIt) : material.files.findLast(isIt);
  };
  const said = gather(thread, material.scope, fileOf);
  const viewed = new Set(material.scope.type === "round" ? [] : thread.viewedPaths);
  const saidOn = (file?: MaterialFile) => said.get(file) ?? { comments: [], drafts: [] };

  const rejected = material.scope.type === "since" ? thread.curation : [];
  const isOpenOn = (file: MaterialFile) => said.has(file) || rejected.some(({ path }) => path === file.path);

  const sections = material.files
    .filter((file) => (!file.unchanged || isOpenOn(file)) && passesFilter(file.path, reading.filter))
    .map((file, index) => ({
      start: (index + 1) * SPOTS_PER_SECTION,
      file,
      said: saidOn(file),
      laid: once(() =>
        layOut(file, saidOn(file), material, {
          split,
          flowWidth: material.isMarkdown && !reading.source ? width : undefined,
          whitespace: reading.whitespace,
          folded: reading.folds.get(file.path),
          viewed: viewed.has(file.path),
          opened: [...(reading.opened.get(file.path) ?? []), ...rejectedRanges(file, rejected)],
        }),
      ),
    }));
  const since = material.scope.type === "since" ? " since the last verdict" : "";
  const text = reading.filter ? "no file passes the filter" : `nothing has changed${since}`;
  const top: Laid = {
    items: sections.length > 0 ? [{ kind: "title" }] : [{ kind: "title" }, { kind: "note", text }],
    margins: new Map([[0, saidOn()]]),
    lines: [],
    digits: 2,
    added: 0,
    removed: 0,
    split: false,
    folded: false,
    lacksLines: false,
  };
  return [{ start: 0, said: saidOn(), laid: () => top }, ...sections];
}

export const sectionIndex = (spot: number) => Math.floor(spot / SPOTS_PER_SECTION);
export const sectionAt = (sheet: Sheet, spot: number): Section => sheet[sectionIndex(spot)] ?? sheet[0];
export const itemAt = (sheet: Sheet, spot: number): Item | undefined =>
  sectionAt(sheet, spot).laid().items[spot % SPOTS_PER_SECTION];
export const marginAt = (sheet: Sheet, spot: number) =>
  sectionAt(sheet, spot)
    .laid()
    .margins.get(spot % SPOTS_PER_SECTION);
export const lastSpot = (section: Section) => section.start + section.laid().items.length - 1;

export function step(sheet: Sheet, spot: number, direction: 1 | -1): number | undefined {
  const section = sectionAt(sheet, spot);
  if (spot !== (direction === 1 ? lastSpot(section) : section.start)) return spot + direction;
  const next = sheet[sectionIndex(spot) + direction];
  return next && (direction === 1 ? next.start : lastSpot(next));
}

/** The cursor rests on lines, though not on the blank ones of a rendered document, and on what stands in for lines. */
export function isStop(item: Item | undefined): boolean {
  if (item?.kind !== "line") return item?.kind === "note";
  const { raw, text, prose } = item.line;
  return raw === undefined || text !== "" || prose !== undefined || isChange(item.line) || item.line.at === 1;
}

/** The nearest item past `from`, in that direction, that passes the test. */
export function seek(sheet: Sheet, from: number, direction: 1 | -1, test = isStop): number | undefined {
  let spot = step(sheet, from, direction);
  while (spot !== undefined && !test(itemAt(sheet, spot))) spot = step(sheet, spot, direction);
  return spot;
}

/** The spot itself if the cursor can rest there, or else the nearest below where it can. */
export function stopNear(sheet: Sheet, spot: number): number {
  if (isStop(itemAt(sheet, spot))) return spot;
  const below = seek(sheet, spot, 1);
  const staysInFile = below !== undefined && (spot === 0 || sectionIndex(below) === sectionIndex(spot));
  return (staysInFile ? below : seek(sheet, spot, -1)) ?? below ?? spot;
}

/** Where the cursor lands in a file: its first change, or else its first line. */
export function entryOf(section: Section): number {
  const { items } = section.laid();
  const change = items.findIndex(
    (item) => item.kind === "line" && item.line.kind !== "context" && !item.line.edit,
  );
  return section.start + (change >= 0 ? change : Math.max(0, items.findIndex(isStop)));
}

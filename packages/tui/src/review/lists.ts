/** The lists that a person picks from: at the side of the screen, and on cards. */
import { groupComments, isOpen } from "@cueloop/review";
import { formatLocation } from "@cueloop/review/internal";
import type { Annotation } from "@cueloop/schema";
import { clipStart } from "../text/cells.ts";
import { type Row, rowCells, span, spread } from "../text/row.ts";
import { fileCounts } from "./draw/file-counts.ts";
import { firstLine, nameOf, standingOf } from "./draw/margin-rows.ts";
import { baseName } from "./layout.ts";
import type { Material } from "./material/material.ts";
import { toAnnotation, toHeading, toSection } from "./move.ts";
import { sectionIndex } from "./sheet.ts";
import { lineAt, type Mode, type ReviewState, type ReviewStep } from "./state.ts";
import { placeHere } from "./write.ts";

export interface Entry {
  /** What a picker's filter looks in. */
  text: string;
  /** Drawn only for the entries that show. */
  row(width: number): Row;
  /** It is where the cursor is. */
  current?: boolean;
  choose(state: ReviewState): ReviewStep;
}

type ListName = (Mode & { type: "picking" })["list"];

/** A file's counts give way before its name gets shorter than this. */
const MIN_NAME_CELLS = 8;

export const LIST_TITLES = { annotations: "Comments", outline: "Go to", actions: "Canned comments" };

export function entriesOf(state: ReviewState, list: ListName): Entry[] {
  if (list === "annotations") return commentEntries(state);
  if (list === "outline") return state.material.isDiff ? fileEntries(state, false) : headingEntries(state);
  return state.canned.map(({ name, body }) => ({
    text: `/${name} ${body}`,
    row: () => [span(firstLine(body)), span(`  /${name}`, "faint")],
    choose: (now) => ({ state: now, effect: { type: "save", purpose: placeHere(now).purpose, body } }),
  }));
}

/** The part of the list at the side that shows: it scrolls to keep the current entry near its middle. */
export function sideEntries(state: ReviewState, height: number): Entry[] {
  const entries = state.material.isDiff ? fileEntries(state, true) : headingEntries(state);
  return windowOf(
    entries,
    entries.findIndex(({ current }) => current),
    height,
  );
}

export function windowOf<T>(entries: T[], index: number, height: number): T[] {
  const first = Math.max(0, Math.min(index - (height >> 1), entries.length - height));
  return entries.slice(first, first + height);
}

function fileEntries({ sheet, cursor, thread, material }: ReviewState, byFolder: boolean): Entry[] {
  const entries: Entry[] = [];
  let folder = "";
  sheet.forEach((section, index) => {
    const { file } = section;
    if (!file) return;
    const { path, unchanged } = file;
    const choose = (now: ReviewState) => ({ state: toSection(now, now.sheet[index]) });
    const own = byFolder ? path.slice(0, path.lastIndexOf("/") + 1) : "";
    if (own !== folder)
      entries.push({
        text: own,
        row: (width) => [span(` ${clipStart(span(own || "./").text, width - 2)}`, "faint")],
        choose,
      });
    folder = own;
    const current = index === sectionIndex(cursor);
    const row = (width: number) => {
      const viewed = material.scope.type !== "round" && thread.viewedPaths.includes(path);
      const open = section.said.comments.filter(isOpen).length;
      const comments = span(open > 0 ? ` (${open})` : "", "comment");
      const counts = [...fileCounts(file, material.scope), span(" ")];
      const room = width - (byFolder ? 3 : 4) - rowCells([comments, ...counts]);
      const name = clipStart(span(byFolder ? baseName(path) : path).text, Math.max(MIN_NAME_CELLS, room));
      const left = [
        viewed ? span(" ✓ ", "added") : span(current ? " ▸ " : "   ", "accent"),
        span(name, current ? "strong" : (viewed || unchanged) && "faint", current && "accent"),
        comments,
      ];
      return byFolder && room >= MIN_NAME_CELLS
        ? spread(left, counts, width)
        : [...left, span(" "), ...counts];
    };
    entries.push({ text: path, row, current, choose });
  });
  return entries;
}

function headingEntries(state: ReviewState): Entry[] {
  const { headings } = state.material;
  const at = lineAt(state, state.cursor)?.at ?? 0;
  const here = headings.findLast(({ line }) => line <= at);
  const shallowest = headings.reduce((least, { depth }) => Math.min(least, depth), Infinity);
  return headings.map((heading) => ({
    text: heading.text,
    row: () => [
      span(heading === here ? " ▸ " : "   ", "accent"),
      span(
        " ".repeat(heading.depth - shallowest) + heading.text,
        heading === here && "strong",
        heading === here && "accent",
      ),
    ],
    current: heading === here,
    choose: (now) => ({ state: toHeading(now, heading.line) }),
  }));
}

function commentEntries({ thread, material }: ReviewState): Entry[] {
  const order = new Map(material.files.map(({ path }, index) => [path as string | undefined, index]));
  const rank = ({ path }: { path?: string } = {}) => order.get(path) ?? -1;
  return groupComments(thread.annotations)
    .sort(
      ({ root: { location: a } }, { root: { location: b } }) =>
        rank(a) - rank(b) || (a?.line ?? 0) - (b?.line ?? 0),
    )
    .map((comment) => {
      const { root, replies } = comment;
      const place = placeOf(root, material) ?? "the review";
      const standing = standingOf(comment, thread);
      const label = `${nameOf(root, thread)}${standing ? ` (${standing})` : ""}: `;
      return {
        text: [place, label, root.body, ...replies.map(({ body }) => body)].join(" "),
        row: (width) => [
          span(`${clipStart(span(place).text, width >> 1)}  `, "faint"),
          span(label, isOpen(comment) ? "comment" : "faint"),
          span(firstLine(root.body)),
          span(replies.length > 0 ? `  ↳ ${replies.length}` : "", "faint"),
        ],
        choose: (now) => ({ state: toAnnotation(now, root.id) }),
      };
    });
}

/** Returns undefined for a comment on the whole review, or on the whole of a document. */
export function placeOf({ location }: Annotation, { isDiff }: Material): string | undefined {
  if (isDiff) return location && formatLocation(location);
  return location?.line ? `line ${location.line}` : undefined;
}

/** Draws the lists that a person picks from: at the side of the screen, and on cards. */
import { isOpen } from "@cueloop/review";
import { aboutShown, baseName, commentPreview, viewedPathsIn } from "@cueloop/view-model/internal";
import { entriesOf, type ListEntry, type ReviewState } from "@cueloop/view-model/internal/screen";
import { clipStart } from "../../text/cells.ts";
import { type Row, rowCells, span, spread } from "../../text/row.ts";
import { fileCounts, sharedMark } from "./file-counts.ts";

interface SideEntry extends Pick<ListEntry, "choose"> {
  /** This is called only for the entries that show. */
  row(width: number): Row;
}

/** A file's counts give way before its name gets shorter than this. */
const MIN_NAME_CELLS = 8;

/** Returns the entries of the sidebar that show. The sidebar scrolls to keep the current entry near its middle. */
export function sideEntries(state: ReviewState, height: number): SideEntry[] {
  const lines: { entry: ListEntry; heading?: string }[] = [];
  let lastHeading = "./";
  for (const entry of entriesOf(state, "outline")) {
    if (entry.subject.type === "file") {
      const { path, unchanged } = entry.subject.file;
      // In a later round the unchanged files come last, so a folder can be listed twice.
      const heading = `${path.slice(0, path.lastIndexOf("/") + 1) || "./"}${unchanged ? " unchanged" : ""}`;
      if (heading !== lastHeading) lines.push({ entry, heading });
      lastHeading = heading;
    }
    lines.push({ entry });
  }
  const current = lines.findIndex(({ entry, heading }) => entry.current && heading === undefined);
  return windowOf(lines, current, height).map(({ entry, heading }) => ({
    row: (width) =>
      heading === undefined
        ? entryRow(state, entry, width, true)
        : [span(` ${clipStart(span(heading).text, width - 2)}`, "faint")],
    choose: (now) => entry.choose(now),
  }));
}

export function windowOf<T>(entries: T[], index: number, height: number): T[] {
  const first = Math.max(0, Math.min(index - (height >> 1), entries.length - height));
  return entries.slice(first, first + height);
}

export function entryRow(
  state: ReviewState,
  { subject, text, current }: ListEntry,
  width: number,
  byFolder = false,
): Row {
  switch (subject.type) {
    case "file":
      return fileRow(state, subject, { width, current, byFolder });
    case "heading":
      return [
        span(current ? " ▸ " : "   ", "accent"),
        span(" ".repeat(subject.indent) + text, current && "strong", current && "accent"),
      ];
    case "comment": {
      const { comment, place, label } = subject;
      return [
        span(`${clipStart(span(place).text, width >> 1)}  `, "faint"),
        span(label, isOpen(comment) ? "comment" : "faint"),
        span(commentPreview(comment.root.body)),
        span(comment.replies.length > 0 ? `  ↳ ${comment.replies.length}` : "", "faint"),
      ];
    }
    case "canned":
      return [span(commentPreview(subject.canned.body)), span(`  /${subject.canned.name}`, "faint")];
  }
}

function fileRow(
  { thread, content }: ReviewState,
  { file, section }: ListEntry["subject"] & { type: "file" },
  { width, current, byFolder }: { width: number; current?: boolean; byFolder: boolean },
): Row {
  const { path, unchanged } = file;
  const shared = aboutShown(thread, content)?.shared ?? [];
  const viewed = viewedPathsIn(thread, content).includes(path);
  const open = section.discussion.comments.filter(isOpen).length;
  const comments = span(open > 0 ? ` (${open})` : "", "comment");
  const fullName = span(byFolder ? baseName(path) : path);
  const roomBeside = (parts: Row) => width - (byFolder ? 3 : 4) - rowCells([comments, ...parts]);
  const mark = sharedMark(shared.includes(path));
  const all = [...mark, ...fileCounts(file, content.scope), span(" ")];
  // A shared file gives up its counts, so that its mark does not cost it its name.
  const counts = mark.length > 0 && roomBeside(all) < rowCells([fullName]) ? [...mark, span(" ")] : all;
  const room = roomBeside(counts);
  const name = clipStart(fullName.text, Math.max(MIN_NAME_CELLS, room));
  const left = [
    viewed ? span(" ✓ ", "added") : span(current ? " ▸ " : "   ", "accent"),
    span(name, current ? "strong" : (viewed || unchanged) && "faint", current && "accent"),
    comments,
  ];
  return byFolder && room >= MIN_NAME_CELLS ? spread(left, counts, width) : [...left, span(" "), ...counts];
}

/** Arranges a review's files under their folders, in the order in which the review shows them. */
import type { ListEntry } from "@cueloop/view-model/internal/screen";

export interface TreeRow {
  name: string;
  depth: number;
  /** A row has either the entry of a file or heading, or the path of a folder. */
  entry?: ListEntry;
  folder?: string;
}

/** Folders that hold nothing but one another share a row. The files in a `closed` folder are left out. */
export function treeRows(
  entries: ListEntry[],
  closed: ReadonlySet<string>,
  above = "",
  depth = 0,
): TreeRow[] {
  const rows: TreeRow[] = [];
  for (let index = 0, entry; (entry = entries[index]);) {
    const slash = entry.subject.type === "file" ? entry.text.indexOf("/", above.length) : -1;
    if (slash < 0) {
      rows.push({
        name: entry.text.slice(above.length),
        depth: entry.subject.type === "heading" ? entry.subject.indent : depth,
        entry,
      });
      index++;
      continue;
    }
    let folder = entry.text.slice(0, slash + 1);
    const start = index;
    while (entries[index]?.text.startsWith(folder)) index++;
    const inside = entries.slice(start, index);
    for (let end; (end = entry.text.indexOf("/", folder.length) + 1) > 0;) {
      const deeper = entry.text.slice(0, end);
      if (!inside.every(({ text }) => text.startsWith(deeper))) break;
      folder = deeper;
    }
    rows.push({ name: folder.slice(above.length, -1), depth, folder });
    if (!closed.has(folder)) rows.push(...treeRows(inside, closed, folder, depth + 1));
  }
  return rows;
}

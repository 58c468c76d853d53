import type { ReviewFile, Scope } from "./content.ts";

const remembered = new WeakMap<ReviewFile, { added: number; removed: number }>();

/** Counts a file's changed lines for a list. It counts in the patch, since laying out each file would be slow. */
export function changedLineCounts(file: ReviewFile, scope: Scope): { added: number; removed: number } {
  const known = remembered.get(file);
  if (known) return known;
  const patch = file.patch?.();
  const signs =
    patch && scope.type !== "since"
      ? patch.hunks.flatMap(({ lines }) => lines.map((line) => line[0]))
      : file.body().lines.map(({ kind }) => (kind === "added" ? "+" : kind === "removed" ? "-" : " "));
  const count = (wanted: string) => signs.filter((sign) => sign === wanted).length;
  const counts = { added: count("+"), removed: count("-") };
  remembered.set(file, counts);
  return counts;
}

/** Removes the rejected changes from a patch. A file with no Rejection keeps its exact bytes. */
import type { Rejection } from "@cueloop/schema";
import { CONTEXT_LINES, formatHunks, type Hunk, type PatchFile } from "./patch.ts";
import { changesOf, isRejected } from "./rejections.ts";

/** Every Rejection must name something in `files`. */
export function curatedPatch(files: readonly PatchFile[], rejections: readonly Rejection[]): string {
  const left = new Map<PatchFile, string>();
  for (const file of files) {
    const own = rejections.filter(({ path }) => path === file.path);
    left.set(file, own.length === 0 ? file.text : curatedFile(file, own));
  }
  // When a deletion or a move is rejected, the file stays, so changes that need its path for a folder are dropped too,
  // and the reverse.
  const dropped = files.filter((file) => left.get(file) === "");
  for (const { status, path, oldPath = path } of dropped) {
    if (status !== "deleted" && status !== "renamed") continue;
    for (const other of files) {
      const collides = other.path.startsWith(`${oldPath}/`) || oldPath.startsWith(`${other.path}/`);
      if (!collides || left.get(other) === "") continue;
      left.set(other, "");
      dropped.push(other);
    }
  }
  return [...left.values()].join("");
}

function curatedFile({ path, hunks, text }: PatchFile, rejections: Rejection[]): string {
  if (hunks.length === 0) return "";
  const kept: Hunk[] = [];
  let shift = 0;
  for (const [hunkIndex, hunk] of hunks.entries()) {
    const rest = without(hunk, (changeIndex) => isRejected(rejections, { path, hunkIndex, changeIndex }));
    if (!rest) continue;
    kept.push({ ...rest, newStart: rest.oldStart + shift });
    shift += rest.newLines - rest.oldLines;
  }
  // The `index` line is dropped, because its new id is that of the file with the rejected changes in it.
  const header = text.slice(0, text.indexOf("\n@@ ") + 1).replace(/(?<=\n)index [^\n]*\n/, "");
  if (kept.length > 0) return header + formatHunks(kept);
  if (!/\n(?:rename from|copy from|old mode) /.test(header)) return "";
  return header.slice(0, header.indexOf("\n--- ") + 1).replace(/(?<=\nsimilarity index )\d+/, "100");
}

/** A rejected change's removed lines become context, and its added lines go. */
function without(hunk: Hunk, rejects: (changeIndex: number) => boolean): Hunk | undefined {
  const undone = new Set<number>();
  for (const [index, { start, end }] of changesOf(hunk).entries()) {
    if (rejects(index)) for (let offset = start; offset < end; offset++) undone.add(offset);
  }
  const lines = hunk.lines.flatMap((line, offset) => {
    if (!undone.has(offset)) return line;
    const sign = line[0] === "\\" ? hunk.lines[offset - 1]?.[0] : line[0];
    return sign === "+" ? [] : line.replace(/^-/, " ");
  });
  const changes = changesOf({ ...hunk, lines });
  const first = changes[0];
  const last = changes.at(-1);
  if (!first || !last) return undefined;
  const start = Math.max(0, first.start - CONTEXT_LINES);
  const end = last.end + CONTEXT_LINES;
  const shown = lines.slice(start, lines[end]?.startsWith("\\") ? end + 1 : end);
  const count = (other: string) => shown.filter(([sign]) => sign !== other && sign !== "\\").length;
  return {
    ...hunk,
    oldStart: hunk.oldStart + start,
    oldLines: count("+"),
    newLines: count("-"),
    lines: shown,
  };
}

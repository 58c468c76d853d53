/**
 * Stores and reads both sides of a diff's files. A caller gives either both sides or only the old ones. The new sides
 * are then computed from the patch, so a diff that is refreshed can keep sharing its stored old sides.
 */
import type { FileContents, OldFile } from "@cueloop/schema";
import { FileContentsSchema, LIMITS } from "@cueloop/schema/internal";
import * as v from "valibot";
import type { PatchFile } from "./patch.ts";

export interface GivenFiles {
  files?: FileContents[];
  oldFiles?: OldFile[];
}

const BothSidesSchema = v.pipe(v.string(), v.parseJson(), v.array(FileContentsSchema));
/** Each file's path, and the length of its text in UTF-16 units. */
const IndexSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ oldFiles: v.array(v.tuple([v.string(), v.number()])) }),
);

/**
 * Formats the files as one text. Both sides become a JSON array. Old sides alone become a line of JSON and then their
 * contents.
 */
export function formatFiles({ files, oldFiles }: GivenFiles): string | undefined {
  if (files || !oldFiles) return files && JSON.stringify(files);
  const index = JSON.stringify({ oldFiles: oldFiles.map(({ path, contents }) => [path, contents.length]) });
  return [index, "\n", ...oldFiles.map(({ contents }) => contents)].join("");
}

export function parseFiles(text: string, patch: () => PatchFile[]): FileContents[] {
  if (text.startsWith("[")) return v.parse(BothSidesSchema, text);
  let offset = text.indexOf("\n") + 1;
  const oldFiles = v
    .parse(IndexSchema, text.slice(0, offset))
    .oldFiles.map(([path, length]) => ({ path, contents: text.slice(offset, (offset += length)) }));
  return wholeFiles(patch(), oldFiles);
}

/** The new sides come from the patch, so they agree with it under any line-ending rule or filter. */
export function wholeFiles(patch: PatchFile[], oldFiles: OldFile[]): FileContents[] {
  const byPath = new Map(patch.map((file) => [file.path, file]));
  return oldFiles.flatMap(({ path, contents }) => {
    const file = byPath.get(path);
    if (!file) return [];
    const { text, oldPath } = file;
    const status = file.status === "added" || file.status === "deleted" ? file.status : "modified";
    const hunks = text.slice(text.indexOf("\n@@ ") + 1 || text.length);
    const oldContents = status === "deleted" ? apply("", hunks, "-") : contents;
    const newContents = status === "deleted" ? "" : apply(contents, hunks, "+");
    return [oldContents, newContents].every(fits)
      ? [{ path, oldContents, newContents, status, ...(oldPath && { oldPath }) }]
      : [];
  });
}

const fits = (text: string) =>
  text.length * 3 <= LIMITS.file.max || new TextEncoder().encode(text).length <= LIMITS.file.max;

/** Returns `base` with each hunk replaced by its context and the lines that carry `sign`. */
function apply(base: string, hunks: string, sign: "+" | "-"): string {
  const parts: string[] = [];
  let offset = 0;
  let lineNumber = 1;
  const passLine = () => {
    offset = base.indexOf("\n", offset) + 1 || base.length;
    lineNumber++;
  };
  for (let start = 0; start < hunks.length;) {
    const end = hunks.indexOf("\n", start) + 1 || hunks.length;
    const mark = hunks[start];
    if (mark === "@") {
      const first = parseInt(hunks.slice(start + "@@ -".length, end), 10);
      const unchangedFrom = offset;
      while (lineNumber < first && offset < base.length) passLine();
      parts.push(base.slice(unchangedFrom, offset));
    }
    if (mark === " " || mark === "-") passLine();
    // A line of `\ No newline at end of file` takes back the line feed before it.
    if (mark === " " || mark === sign)
      parts.push(hunks.slice(start + 1, hunks[end] === "\\" ? end - 1 : end));
    start = end;
  }
  return parts.join("") + base.slice(offset);
}

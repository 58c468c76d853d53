/** Reads the output of `git diff-* --raw -z --patch`: a list of paths, an empty field, then the patch. */
import { decode } from "./decode.ts";

/** A text file or symlink that was added, deleted or modified. One that was renamed is modified. */
export interface Change {
  path: string;
  status: "added" | "modified" | "deleted";
  oldPath?: string;
  oldId: string;
  /** Its part of the patch from the first `@@`. Empty for an empty file or a change of mode. */
  hunks: string;
}

export interface DiffOutput {
  patch: string;
  patchBytes: number;
  changes: Change[];
  /** Binaries that were added or changed, each with its name before a rename. */
  binaries: { path: string; oldPath?: string }[];
}

const STATUSES: Record<string, Change["status"]> = { A: "added", M: "modified", D: "deleted", R: "modified" };
const SUBMODULE_MODE = "160000";
const BINARY = Symbol("binary");
const FILE_HEADER = "diff --git ";
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

export function parseDiffOutput(output: Buffer): DiffOutput {
  const listingEnd = output.indexOf("\0\0");
  if (listingEnd === -1) return { patch: "", patchBytes: 0, changes: [], binaries: [] };
  const bytes = output.subarray(listingEnd + 2);
  const patch = decode(bytes);
  const hunksByPath = textSections(patch);

  const changes: Change[] = [];
  const binaries: DiffOutput["binaries"] = [];
  const fields = decode(output.subarray(0, listingEnd)).split("\0").values();
  for (const record of fields) {
    const [oldMode, newMode, oldId = "", , letter = ""] = record.slice(1).split(" ");
    const oldPath = /^[RC]/.test(letter) ? fields.next().value : undefined;
    const path = fields.next().value ?? "";
    // A file that was only touched is listed, but has no section.
    const hunks = hunksByPath.get(path);
    const status = STATUSES[letter.charAt(0)];
    const isSubmodule = oldMode === SUBMODULE_MODE || newMode === SUBMODULE_MODE;
    if (hunks === BINARY && letter !== "D") binaries.push({ path, oldPath });
    if (status && typeof hunks === "string" && !isSubmodule)
      changes.push({ path, oldPath, status, oldId, hunks });
  }
  return { patch, patchBytes: bytes.length, changes, binaries };
}

function textSections(patch: string): Map<string, string | typeof BINARY> {
  const sections = new Map<string, string | typeof BINARY>();
  for (let start = 0; start < patch.length;) {
    const end = patch.indexOf(`\n${FILE_HEADER}`, start) + 1 || patch.length;
    const section = patch.slice(start, end);
    const hunksStart = section.indexOf("\n@@ ") + 1 || section.length;
    const header = section.slice(0, hunksStart);
    const renamed = /\nrename to ([^\n]+)/.exec(header)?.[1];
    const hunks = header.includes("\nBinary files ") ? BINARY : section.slice(hunksStart);
    if (renamed !== undefined) {
      // With no hunk to go by, it may be a binary.
      if (hunks !== "") sections.set(unquote(renamed), hunks);
    } else {
      const names = section.slice(FILE_HEADER.length, section.indexOf("\n"));
      // Both names are the same, so the middle divides them whatever they hold.
      sections.set(unquote(names.slice(0, (names.length - 1) / 2)).slice("a/".length), hunks);
    }
    start = end;
  }
  return sections;
}

function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}

/** Reads the output of `git diff-* --raw -z --patch`: a list of paths, an empty field, then the patch. */
import { decode } from "../decode.ts";

/** A text file or symlink that was added, deleted or modified. One that was renamed is modified. */
export interface Change {
  path: string;
  status: "added" | "modified" | "deleted";
  oldId: string;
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
const LISTING_END = "\0\0";
const FILE_HEADER = "diff --git ";
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

export function parseDiffOutput(output: Buffer): DiffOutput {
  const listingEnd = output.indexOf(LISTING_END);
  if (listingEnd === -1) return { patch: "", patchBytes: 0, changes: [], binaries: [] };
  const bytes = output.subarray(listingEnd + LISTING_END.length);
  const patch = decode(bytes);
  const kinds = sectionKinds(patch);

  const changes: Change[] = [];
  const binaries: DiffOutput["binaries"] = [];
  for (const { path, oldPath, oldId, letter, status } of listed(output.subarray(0, listingEnd))) {
    // A file that was only touched is listed, but has no section.
    const kind = kinds.get(path);
    if (kind === "binary" && letter !== "D") binaries.push({ path, oldPath });
    if (status && kind === "text") changes.push({ path, status, oldId });
  }
  return { patch, patchBytes: bytes.length, changes, binaries };
}

/** A submodule has no `status`, and nor has a file that changed its type. */
function* listed(listing: Buffer) {
  const fields = decode(listing).split("\0").values();
  for (const record of fields) {
    const [oldMode, newMode, oldId = "", , letter = ""] = record.slice(1).split(" ");
    const oldPath = /^[RC]/.test(letter) ? fields.next().value : undefined;
    const path = fields.next().value ?? "";
    const isSubmodule = oldMode === SUBMODULE_MODE || newMode === SUBMODULE_MODE;
    yield { path, oldPath, oldId, letter, status: isSubmodule ? undefined : STATUSES[letter.charAt(0)] };
  }
}

function sectionKinds(patch: string): Map<string, "text" | "binary"> {
  const kinds = new Map<string, "text" | "binary">();
  for (let start = 0; start < patch.length;) {
    const end = patch.indexOf(`\n${FILE_HEADER}`, start) + 1 || patch.length;
    const section = patch.slice(start, end);
    const header = section.slice(0, section.indexOf("\n@@ ") + 1 || section.length);
    const renamed = /\nrename to ([^\n]+)/.exec(header)?.[1];
    const kind = header.includes("\nBinary files ") ? "binary" : "text";
    if (renamed !== undefined) {
      // With no hunk to go by, it may be a binary.
      if (kind === "binary" || header.length < section.length) kinds.set(unquote(renamed), kind);
    } else {
      const names = section.slice(FILE_HEADER.length, section.indexOf("\n"));
      // Both names are the same, so the middle divides them whatever they hold.
      kinds.set(unquote(names.slice(0, (names.length - 1) / 2)).slice("a/".length), kind);
    }
    start = end;
  }
  return kinds;
}

function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}

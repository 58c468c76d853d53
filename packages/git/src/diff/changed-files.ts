/** Lists the files that may differ, with their sizes, without reading any of them. */
import fs from "node:fs";
import { errorCode } from "@cueloop/schema";
import { decodeBytes } from "@cueloop/schema/internal";
import { git } from "../run/run-git.ts";
import type { Scratch } from "./scratch.ts";

export interface ChangedFile {
  path: string;
  status: "added" | "deleted" | "modified";
  /** Undefined for an added file. */
  oldId: string | undefined;
  /** Undefined for a deleted file, and for one that git has not hashed because it is only in the work tree. */
  newId: string | undefined;
  isSubmodule: boolean;
  wasSubmodule: boolean;
  oldBytes: number;
  newBytes: number;
  /** True when the new side is in the work tree and git would fail to read it. */
  isUnreadable: boolean;
}

const SUBMODULE_MODE = "160000";
const idOrUndefined = (id = "") => (/[^0]/.test(id) ? id : undefined);

/** `command` is a `git diff-*` command. The list can hold a file that was only touched. */
export async function listChangedFiles(
  scratch: Scratch,
  command: string[],
  paths: string[],
): Promise<ChangedFile[]> {
  const format = ["--raw", "-z", "--no-renames", "--ignore-submodules=none", "--diff-filter=u"];
  const fields = decodeBytes(await git(scratch, [...command, ...format, "--", ...paths])).split("\0");
  const files: ChangedFile[] = [];
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const [oldMode, newMode, oldId, newId, letter] = fields[index]?.split(" ") ?? [];
    const path = fields[index + 1] ?? "";
    const isInWorkTree = letter !== "D" && idOrUndefined(newId) === undefined;
    files.push({
      path,
      status: letter === "A" ? "added" : letter === "D" ? "deleted" : "modified",
      oldId: idOrUndefined(oldId),
      newId: idOrUndefined(newId),
      isSubmodule: newMode === SUBMODULE_MODE,
      wasSubmodule: oldMode === `:${SUBMODULE_MODE}`,
      oldBytes: 0,
      ...(isInWorkTree ? inspect(`${scratch.cwd}/${path}`) : { newBytes: 0, isUnreadable: false }),
    });
  }
  return files;
}

/** Fills in the sizes of the sides that git has stored. */
export async function withBlobSizes(scratch: Scratch, files: ChangedFile[]): Promise<ChangedFile[]> {
  const ids = files
    .flatMap((file) => [!file.wasSubmodule && file.oldId, !file.isSubmodule && file.newId])
    .filter((id) => typeof id === "string");
  if (ids.length === 0) return files;
  const input = `${ids.join("\n")}\n`;
  const answer = await git(scratch, ["cat-file", "--buffer", "--batch-check=%(objectsize)"], { input });
  const lines = answer.toString().split("\n");
  const sizes = new Map<string | undefined, number>(ids.map((id, index) => [id, Number(lines[index]) || 0]));
  return files.map((file) => ({
    ...file,
    oldBytes: sizes.get(file.oldId) ?? 0,
    newBytes: sizes.get(file.newId) ?? file.newBytes,
  }));
}

function inspect(file: string): Pick<ChangedFile, "newBytes" | "isUnreadable"> {
  try {
    const stats = fs.lstatSync(file);
    if (stats.isFile()) fs.accessSync(file, fs.constants.R_OK);
    const isSpecial = !(stats.isFile() || stats.isSymbolicLink() || stats.isDirectory());
    return { newBytes: stats.isFile() ? stats.size : 0, isUnreadable: isSpecial };
  } catch (error) {
    // A file that has gone since git listed it is a deletion.
    return { newBytes: 0, isUnreadable: errorCode(error) === "EACCES" };
  }
}

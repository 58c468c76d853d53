/** Looks at and changes single paths of a work tree. It never passes through a link, leaves the tree, or enters `.git` or `.jj`. */
import path from "node:path";
import { CueloopError, printableLine } from "@cueloop/schema";
import type { TreeDisk } from "./tree-disk.ts";

/** The bytes of a link are its target, and its permissions mean nothing. */
export interface FileContent {
  type: "file" | "link";
  bytes: Buffer;
  permissions: number;
}

export type PathState =
  | FileContent
  | { type: "absent" }
  | { type: "folder"; permissions: number }
  /** A pipe, a socket or a device. */
  | { type: "other" }
  /** `parent` should be a folder above the path, and is a link or a file. */
  | { type: "blocked"; parent: string; isLink: boolean };

export const isContent = (state: PathState): state is FileContent =>
  state.type === "file" || state.type === "link";

/** Returns the folders above a path, outermost first and without the root. */
export function parentsOf(name: string): string[] {
  const parts = name.split("/");
  return parts.slice(1).map((_, index) => parts.slice(0, index + 1).join("/"));
}

/** macOS ignores case and these invisible characters in a name. */
const isRepositoryFolder = (part: string) => /^\.(git|jj)$/i.test(part.replace(/\p{Cf}/gu, ""));

function assertInside(name: string): void {
  const parts = name.split("/");
  const isOutside = name.includes("\0") || parts.some((part) => ["", ".", ".."].includes(part));
  if (!isOutside && !parts.some(isRepositoryFolder)) return;
  const place = isOutside ? "outside the work tree" : "inside .git or .jj";
  throw new CueloopError("forbidden", `${printableLine(name)} is ${place}, so nothing was written.`, {
    hint: "cueloop writes only the files of the work tree. Make that change by hand.",
  });
}

/** Paths count from `root`, and "." is the root itself. */
export class WorkTree {
  readonly root: string;
  readonly #disk: TreeDisk;

  constructor(root: string, disk: TreeDisk) {
    this.root = root;
    this.#disk = disk;
  }

  look(name: string): PathState {
    assertInside(name);
    for (const parent of [".", ...parentsOf(name)]) {
      const entry = this.#disk.entry(this.#full(parent));
      if (!entry) return { type: "absent" };
      if (entry.type !== "folder") return { type: "blocked", parent, isLink: entry.type === "link" };
    }
    const full = this.#full(name);
    const entry = this.#disk.entry(full);
    if (!entry) return { type: "absent" };
    const { type, permissions } = entry;
    if (type === "file") return { type, permissions, bytes: this.#disk.read(full) };
    if (type === "link") return { type, permissions: 0, bytes: this.#disk.readLink(full) };
    return type === "folder" ? { type, permissions } : { type };
  }

  isFolder(name: string): boolean {
    const steps = name === "." ? [name] : [".", ...parentsOf(name), name];
    return steps.every((step) => this.#disk.entry(this.#full(step))?.type === "folder");
  }

  /** Returns the paths of what is directly inside a folder. */
  list(folder: string): string[] {
    return this.#disk.list(this.#full(folder)).map((name) => `${folder}/${name}`);
  }

  create(name: string, { type, bytes, permissions }: FileContent): void {
    if (type === "link") this.#disk.makeLink(this.#checked(name), bytes);
    else this.#disk.write(this.#checked(name), bytes, permissions);
  }

  rename(from: string, to: string): void {
    this.#disk.rename(this.#checked(from), this.#checked(to));
  }

  /** Does nothing when no file or link has that name. */
  remove(name: string): void {
    if (!this.isFolder(path.dirname(name))) return;
    const type = this.#disk.entry(this.#full(name))?.type;
    if (type === "file" || type === "link") this.#disk.remove(this.#checked(name));
  }

  makeFolder(name: string, permissions?: number): void {
    this.#disk.makeFolder(this.#checked(name), permissions);
  }

  removeFolderIfEmpty(name: string): void {
    if (this.isFolder(name) && this.list(name).length === 0) this.#disk.removeFolder(this.#checked(name));
  }

  /** Makes it durable that these paths, and the folders above them, are there or are not. */
  sync(names: string[]): void {
    for (const folder of new Set([".", ...names.flatMap(parentsOf)])) {
      if (this.isFolder(folder)) this.#disk.sync(this.#full(folder));
    }
  }

  #full(name: string): string {
    return path.join(this.root, name);
  }

  #checked(name: string): string {
    assertInside(name);
    if (this.isFolder(path.dirname(name))) return this.#full(name);
    throw changedError(name);
  }
}

export function changedError(name: string): CueloopError {
  return new CueloopError("conflict", `${printableLine(name)} has just changed, so nothing was written.`, {
    hint: "Run the command again, to see what it would change now.",
  });
}

export function blockedError(name: string, { parent, isLink }: { parent: string; isLink: boolean }) {
  const cause = `${printableLine(parent)} is a ${isLink ? "link" : "file"} where a folder should be`;
  return new CueloopError("invalid_state", `Cannot write ${printableLine(name)}, because ${cause}.`, {
    hint: "Nothing was written. Move that out of the way, then run the command again.",
  });
}

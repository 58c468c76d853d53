/** Durable operations on the files of one store. When one returns, its effect survives a power cut. */
import path from "node:path";
import { CueloopError, errorCode } from "@cueloop/schema";
import type { Disk } from "./disk.ts";
import { diskError } from "./errors.ts";

/** These errors mean that a folder above the store was not made by cueloop, so it needs no sync. */
const NOT_OURS_TO_SYNC = ["EACCES", "EPERM", "EROFS", "EINVAL", "ENOTSUP"];

/** Sets a damaged file aside and reports it, for a caller that can go on without it. */
export type SetAside = (name: string, reason: string) => void;

export class Files {
  readonly #root: string;
  readonly #disk: Disk;
  readonly #isLocked: () => boolean;
  readonly #folders = new Set(["."]);
  /**
   * The folders that are known to be synced. In any other, a killed process or a failed call may have left a name
   * unsynced.
   */
  readonly #settled = new Set<string>();
  readonly #watchers = new Set<(name: string, data: Uint8Array | string) => void>();
  #tempCount = 0;
  #closed = false;

  constructor(root: string, disk: Disk, isLocked: () => boolean) {
    this.#root = root;
    this.#disk = disk;
    this.#isLocked = isLocked;
  }

  path(name: string): string {
    return path.join(this.#root, name);
  }

  /** Only a file that is not there counts as absent. One that cannot be read is an error. */
  read(name: string): Buffer | undefined {
    return this.#unlessMissing(name, (file) => {
      this.#settle(path.dirname(name));
      return this.#disk.read(file);
    });
  }

  list(folder: string): string[] {
    const names = this.#unlessMissing(folder, (dir) => {
      this.#settle(folder);
      return this.#disk.list(dir);
    });
    return names ?? [];
  }

  /** Calls the listener before each file is replaced. Returns the function that stops this. */
  watch(watcher: (name: string, data: Uint8Array | string) => void): () => void {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** Readers, and whoever comes after a crash, find the old content or the new and nothing between. */
  replace(name: string, data: Uint8Array | string): void {
    for (const watcher of this.#watchers) watcher(name, data);
    this.#attempt("write", name, (file) => {
      const temp = path.join(this.#folder("tmp"), `${process.pid}-${this.#tempCount++}`);
      const folder = path.dirname(name);
      this.#folder(folder);
      try {
        this.#disk.write(temp, data);
        this.#disk.sync(temp);
        this.#settled.delete(folder);
        this.#disk.rename(temp, file);
      } catch (error) {
        this.#disk.remove(temp);
        throw error;
      }
      this.#settle(folder);
    });
  }

  /** The file must have been made by `replace`, which syncs its name. */
  append(name: string, data: string): void {
    this.#attempt("write", name, (file) => {
      this.#settle(path.dirname(name));
      this.#disk.append(file, data);
      this.#disk.sync(file);
    });
  }

  remove(name: string): void {
    this.#attempt("remove", name, (file) => {
      const folder = path.dirname(name);
      this.#folder(folder);
      this.#settled.delete(folder);
      this.#disk.remove(file);
      this.#settle(folder);
    });
  }

  /** Syncs each folder above the store, because any of them may have just been made. */
  syncOwnName(): void {
    this.#attempt("write", "..", () => {
      for (let step = path.resolve(this.#root); step !== path.dirname(step); step = path.dirname(step)) {
        try {
          this.#disk.sync(path.dirname(step));
        } catch (error) {
          if (!NOT_OURS_TO_SYNC.includes(errorCode(error) ?? "")) throw error;
        }
      }
    });
  }

  /** Moves a damaged file to where nothing will overwrite it, and returns the error that reports it. */
  setAside(name: string, reason: string): CueloopError {
    const kept = this.path(`damaged/${name.replaceAll("/", "-")}.${Date.now()}-${this.#tempCount++}`);
    this.#attempt("set aside", name, (file) => {
      const folder = this.#folder("damaged");
      this.#settled.delete(path.dirname(name));
      this.#disk.rename(file, kept);
      this.#disk.sync(folder);
    });
    return new CueloopError("damaged", `${this.path(name)} is damaged: ${reason}.`, {
      hint: `It was moved to ${kept}. Restore it from a backup if you have one.`,
    });
  }

  /** Removes what writers that crashed left half done. */
  sweep(): void {
    for (const name of this.#unlessMissing("tmp", (folder) => this.#disk.list(folder)) ?? [])
      this.#attempt("remove", `tmp/${name}`, (file) => this.#disk.remove(file));
  }

  close(): void {
    this.#closed = true;
  }

  /** What is read may be acknowledged, as when a change is retried, so it must be durable first. */
  #settle(folder: string): void {
    if (this.#settled.has(folder)) return;
    this.#disk.sync(this.path(folder));
    this.#settled.add(folder);
  }

  #folder(name: string): string {
    if (!this.#folders.has(name)) {
      this.#disk.makeFolder(this.path(name));
      this.#disk.sync(this.#root);
      this.#folders.add(name);
    }
    return this.path(name);
  }

  #unlessMissing<T>(name: string, read: (file: string) => T): T | undefined {
    return this.#attempt("read", name, (file) => {
      try {
        return read(file);
      } catch (error) {
        if (errorCode(error) === "ENOENT") return undefined;
        throw error;
      }
    });
  }

  #attempt<T>(verb: string, name: string, action: (file: string) => T): T {
    if (this.#closed) throw new CueloopError("closed", `The store at ${this.#root} is closed.`);
    if (verb !== "read" && !this.#isLocked()) {
      throw new CueloopError(
        "closed",
        `The store at ${this.#root} was deleted or replaced while it was open.`,
        {
          hint: "Open it again.",
        },
      );
    }
    try {
      return action(this.path(name));
    } catch (error) {
      throw diskError(verb, this.path(name), error);
    }
  }
}

/** Durable operations on the files of one store. When one returns, its effect survives a power cut. */
import path from "node:path";
import { CueloopError, errorCode } from "@cueloop/schema";
import type { Disk } from "./disk.ts";
import { diskError } from "./errors.ts";

export class Files {
  readonly #root: string;
  readonly #disk: Disk;
  readonly #folders = new Set(["."]);
  readonly #watchers = new Set<(name: string, data: Uint8Array | string) => void>();
  #tempCount = 0;
  #closed = false;

  constructor(root: string, disk: Disk) {
    this.#root = root;
    this.#disk = disk;
  }

  path(name: string): string {
    return path.join(this.#root, name);
  }

  /** Only a file that is not there counts as absent. One that cannot be read is an error. */
  read(name: string): Buffer | undefined {
    return this.#unlessMissing(name, (file) => this.#disk.read(file));
  }

  list(folder: string): string[] {
    return this.#unlessMissing(folder, (dir) => this.#disk.list(dir)) ?? [];
  }

  /** Tells of each file before it is replaced. Returns the way to stop. */
  watch(watcher: (name: string, data: Uint8Array | string) => void): () => void {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** Readers, and whoever comes after a crash, find the old content or the new and nothing between. */
  replace(name: string, data: Uint8Array | string): void {
    for (const watcher of this.#watchers) watcher(name, data);
    this.#attempt("write", name, (file) => {
      const temp = path.join(this.#folder("tmp"), `${process.pid}-${this.#tempCount++}`);
      const folder = this.#folder(path.dirname(name));
      try {
        this.#disk.write(temp, data);
        this.#disk.sync(temp);
        this.#disk.rename(temp, file);
      } catch (error) {
        this.#disk.remove(temp);
        throw error;
      }
      this.#disk.sync(folder);
    });
  }

  /** The file must have been made by `replace`, which syncs its name. */
  append(name: string, data: string): void {
    this.#attempt("write", name, (file) => {
      this.#disk.append(file, data);
      this.#disk.sync(file);
    });
  }

  remove(name: string): void {
    this.#attempt("remove", name, (file) => this.#disk.remove(file));
    this.syncName(name);
  }

  /** Makes sure of a name that an earlier process may have left unsynced. */
  syncName(name: string): void {
    this.#attempt("write", name, () => this.#disk.sync(this.#folder(path.dirname(name))));
  }

  /** Makes the store's own folder durable in its parent. */
  syncOwnName(): void {
    this.#attempt("write", "..", (parent) => this.#disk.sync(parent));
  }

  /** Moves a damaged file to where nothing will overwrite it, and returns the error that reports it. */
  setAside(name: string, reason: string): CueloopError {
    const kept = this.path(`damaged/${name.replaceAll("/", "-")}.${Date.now()}-${this.#tempCount++}`);
    this.#attempt("set aside", name, (file) => {
      const folder = this.#folder("damaged");
      this.#disk.rename(file, kept);
      this.#disk.sync(folder);
    });
    return new CueloopError("damaged", `${this.path(name)} is damaged: ${reason}.`, {
      hint: `It was moved to ${kept}. Restore it from a backup if you have one.`,
    });
  }

  /** Removes what writers that crashed left half done. */
  sweep(): void {
    for (const name of this.list("tmp"))
      this.#attempt("remove", `tmp/${name}`, (file) => this.#disk.remove(file));
  }

  close(): void {
    this.#closed = true;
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
    try {
      return action(this.path(name));
    } catch (error) {
      throw diskError(verb, this.path(name), error);
    }
  }
}

/** Follows a file that another program appends lines to. */
import fs from "node:fs";

export class Tail {
  readonly file: string;
  readonly #onChange: () => void;
  #watcher: fs.FSWatcher | undefined;
  #inode: number | undefined;
  #offset = 0;
  #partial = Buffer.alloc(0);

  /** `onChange` only hurries a reader: it may never be called, so read now and then as well. */
  constructor(file: string, onChange: () => void) {
    this.file = file;
    this.#onChange = onChange;
  }

  get exists(): boolean {
    return this.#inode !== undefined;
  }

  /** The whole lines that are new. A file that was replaced or cut is read again from its start. */
  read(): string {
    const size = this.#size();
    if (size <= this.#offset) return "";
    const bytes = Buffer.allocUnsafe(size - this.#offset);
    let descriptor: number | undefined;
    try {
      descriptor = fs.openSync(this.file, "r");
      const count = fs.readSync(descriptor, bytes, 0, bytes.length, this.#offset);
      this.#offset += count;
      const all = Buffer.concat([this.#partial, bytes.subarray(0, count)]);
      const end = all.lastIndexOf("\n") + 1;
      this.#partial = Buffer.from(all.subarray(end));
      return all.toString("utf8", 0, end);
    } catch {
      // It went between the two calls.
      return "";
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  }

  /** Passes over all that is there now. */
  skip(): void {
    this.#offset = this.#size();
    this.#partial = Buffer.alloc(0);
  }

  close(): void {
    this.#watcher?.close();
  }

  #size(): number {
    let size = 0;
    try {
      const stats = fs.statSync(this.file, { throwIfNoEntry: false });
      if (!stats) return 0;
      size = stats.size;
      if (stats.ino === this.#inode && size >= this.#offset) return size;
      [this.#inode, this.#offset, this.#partial] = [stats.ino, 0, Buffer.alloc(0)];
      this.close();
      this.#watcher = fs.watch(this.file, { persistent: false }, this.#onChange).on("error", () => {});
    } catch {
      // Unreadable, or the system has no watch to spare.
    }
    return size;
  }
}

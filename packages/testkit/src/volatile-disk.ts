/**
 * A store's Disk in memory, which promises no more than POSIX does: a file's bytes are safe once the file is
 * synced, and a name once its folder is. A power cut decides the fate of everything else.
 */
import path from "node:path";
import type { Random } from "./seeded.ts";

interface Held<T> {
  now: T;
  synced: T;
}
type Folder = Held<Map<string, Entry>>;
type Entry = Held<Buffer> | Folder;

/** What is unsynced is all lost, all kept, kept in its names but not its bytes, or torn by chance. */
export type Fate = "lost" | "kept" | "names" | Random;

const isFolder = (entry: Entry): entry is Folder => entry.now instanceof Map;
const aFolder = (entries = new Map<string, Entry>()): Folder => ({ now: entries, synced: new Map(entries) });
const failure = (code: string, file: string) => Object.assign(new Error(`${code}: ${file}`), { code });

export class VolatileDisk {
  #root = aFolder();

  /** Another disk, as this one would be found if the power went now. */
  afterPowerCut(fate: Fate): VolatileDisk {
    const disk = new VolatileDisk();
    disk.#root = folderAfter(this.#root, fate);
    return disk;
  }

  read(file: string): Buffer {
    return this.#file(file).now;
  }

  list(folder: string): string[] {
    return [...this.#folder(folder).now.keys()].sort();
  }

  makeFolder(folder: string): void {
    if (folder === "/") return;
    this.makeFolder(path.dirname(folder));
    const { now } = this.#folder(path.dirname(folder));
    if (!now.has(path.basename(folder))) now.set(path.basename(folder), aFolder());
  }

  write(file: string, data: Uint8Array | string): void {
    this.#made(file).now = Buffer.from(data);
  }

  append(file: string, data: string): void {
    const entry = this.#made(file);
    entry.now = Buffer.concat([entry.now, Buffer.from(data)]);
  }

  sync(fileOrFolder: string): void {
    const entry = this.#find(fileOrFolder);
    if (isFolder(entry)) entry.synced = new Map(entry.now);
    else entry.synced = entry.now;
  }

  rename(from: string, to: string): void {
    this.#folder(path.dirname(to)).now.set(path.basename(to), this.#find(from));
    this.remove(from);
  }

  remove(file: string): void {
    this.#folder(path.dirname(file)).now.delete(path.basename(file));
  }

  #find(file: string): Entry {
    const entry = file === "/" ? this.#root : this.#folder(path.dirname(file)).now.get(path.basename(file));
    if (!entry) throw failure("ENOENT", file);
    return entry;
  }

  #folder(folder: string): Folder {
    const entry = this.#find(folder);
    if (!isFolder(entry)) throw failure("ENOTDIR", folder);
    return entry;
  }

  #file(file: string): Held<Buffer> {
    const entry = this.#find(file);
    if (isFolder(entry)) throw failure("EISDIR", file);
    return entry;
  }

  #made(file: string): Held<Buffer> {
    const { now } = this.#folder(path.dirname(file));
    const name = path.basename(file);
    if (!now.has(name)) now.set(name, { now: Buffer.alloc(0), synced: Buffer.alloc(0) });
    return this.#file(file);
  }
}

function folderAfter({ now, synced }: Folder, fate: Fate): Folder {
  const entries = new Map<string, Entry>();
  for (const name of new Set([...synced.keys(), ...now.keys()])) {
    const isKept = typeof fate === "function" ? fate(2) === 0 : fate !== "lost";
    const entry = (isKept ? now : synced).get(name);
    if (!entry) continue;
    if (isFolder(entry)) entries.set(name, folderAfter(entry, fate));
    else {
      const bytes = bytesAfter(entry, fate);
      entries.set(name, { now: bytes, synced: bytes });
    }
  }
  return aFolder(entries);
}

function bytesAfter({ now, synced }: Held<Buffer>, fate: Fate): Buffer {
  if (now === synced || fate === "kept") return now;
  if (typeof fate !== "function") return synced;
  const safe = now.subarray(0, synced.length).equals(synced) ? synced.length : 0;
  const tear = safe + fate(now.length - safe + 1);
  // A file's length can reach the disk ahead of its bytes.
  return fate(2) === 0 ? now.subarray(0, tear) : Buffer.from(now).fill(0, tear);
}

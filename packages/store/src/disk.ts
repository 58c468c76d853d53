import fs from "node:fs";

/**
 * Every way in which the store touches its files. Nothing is durable until `sync` has returned for it,
 * and a new name is not durable until its folder has been synced. Methods throw errors with a system `code`.
 */
export interface Disk {
  read(file: string): Buffer;
  list(folder: string): string[];
  /** Succeeds if the folder is there already. */
  makeFolder(folder: string): void;
  write(file: string, data: Uint8Array | string): void;
  append(file: string, data: string): void;
  sync(fileOrFolder: string): void;
  rename(from: string, to: string): void;
  /** Succeeds if the file is not there. */
  remove(file: string): void;
}

export const realDisk: Disk = {
  read: (file) => fs.readFileSync(file),
  list: (folder) => fs.readdirSync(folder),
  makeFolder: (folder) => void fs.mkdirSync(folder, { recursive: true, mode: 0o700 }),
  write: (file, data) => fs.writeFileSync(file, data, { mode: 0o600 }),
  append: (file, data) => fs.appendFileSync(file, data, { mode: 0o600 }),
  sync(fileOrFolder) {
    const descriptor = fs.openSync(fileOrFolder, "r");
    try {
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  },
  rename: (from, to) => fs.renameSync(from, to),
  remove: (file) => fs.rmSync(file, { force: true }),
};

/** Reads and replaces a person's settings file. A link stays a link, and the file keeps its mode. */
import fs from "node:fs";
import path from "node:path";
import { type Edit, cannotEdit } from "./edit.ts";
import { removeIfEmpty } from "./made-folders.ts";

/** Writes a path from `~` if it is in the home folder. */
export const fromHome = (file: string, home: string): string =>
  file.startsWith(`${home}/`) ? `~${file.slice(home.length)}` : file;

/** Returns an empty string if the file does not exist. */
export function readSettings(file: string): string {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) return "";
  if (!stats.isFile()) throw cannotEdit("it is not a file.");
  const bytes = fs.readFileSync(file);
  const text = bytes.toString();
  if (bytes.includes(0) || !bytes.equals(Buffer.from(text))) {
    throw cannotEdit("it is not UTF-8 text.", "Save it as UTF-8, and run cueloop setup again.");
  }
  return text;
}

const isLink = (file: string) => fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;

/** Follows links, also to a file that does not exist yet. */
function targetOf(file: string): string {
  return isLink(file)
    ? targetOf(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)))
    : file;
}

export function writeSettings({ file, ownsFolder }: Edit, text: string): void {
  const target = targetOf(file);
  const mode = fs.statSync(target, { throwIfNoEntry: false })?.mode;
  // A rename would get past a file that was made read-only on purpose.
  if (mode !== undefined && (mode & 0o200) === 0) {
    throw cannotEdit("it is read-only.", "Make it writable, or copy in the lines that --dry-run shows.");
  }
  if (text === "" && target === file) {
    fs.rmSync(file);
    return ownsFolder ? removeIfEmpty(path.dirname(file)) : undefined;
  }

  const draft = `${target}.cueloop-${process.pid}`;
  fs.mkdirSync(path.dirname(target), { recursive: true });
  try {
    const content = text === "" && /\.jsonc?$/.test(file) ? "{}\n" : text;
    fs.writeFileSync(draft, content, { mode: 0o600, flush: true });
    if (mode !== undefined) fs.chmodSync(draft, mode);
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

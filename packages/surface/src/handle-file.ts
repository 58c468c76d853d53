/** One JSON object in one file, with no envelope, since other programs read it. A write is atomic and synced. */
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import * as v from "valibot";

const ContentSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.custom<object>((value) => typeof value === "object" && value !== null && !Array.isArray(value)),
);

export interface Content {
  entries: Map<string, unknown>;
  modifiedAt: number;
}

/** A file that is not such an object is moved aside and counts as empty. One that cannot be read is an error. */
export function readEntries(file: string): Content {
  try {
    const content = v.safeParse(ContentSchema, fs.readFileSync(file, "utf8").replace(/^\ufeff/, ""));
    if (content.success) {
      return { entries: new Map(Object.entries(content.output)), modifiedAt: fs.statSync(file).mtimeMs };
    }
    fs.renameSync(file, `${file}.damaged-${randomUUID()}`);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw diskFailed("read", file, error);
  }
  return { entries: new Map(), modifiedAt: 0 };
}

export function writeEntries(file: string, entries: Content["entries"]): void {
  const temp = `${file}.${randomUUID()}.tmp`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(temp, `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`, { mode: 0o600 });
    sync(temp);
    fs.renameSync(temp, file);
    sync(path.dirname(file));
  } catch (error) {
    if (fs.existsSync(temp)) fs.rmSync(temp);
    throw diskFailed("write", file, error);
  }
}

function sync(fileOrFolder: string): void {
  const descriptor = fs.openSync(fileOrFolder, "r");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function diskFailed(verb: string, file: string, cause: unknown): CueloopError {
  return new CueloopError("disk_failed", `Could not ${verb} ${file}: ${errorMessage(cause)}`, {
    hint: "Check that it is a file of yours and that the disk has room, then try again.",
    cause,
  });
}

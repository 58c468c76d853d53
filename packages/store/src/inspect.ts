/** Looks for damage. It takes no lock and writes nothing, so the store may be open elsewhere. */
import fs from "node:fs";
import path from "node:path";
import { CueloopError, errorCode } from "@cueloop/schema";
import * as v from "valibot";
import { sha256, type Shape, unseal } from "./envelope.ts";
import { diskError, newerFormatError } from "./errors.ts";
import { FORMAT_FILE, FormatSchema, LAYOUT_FORMAT } from "./store.ts";

export interface Inspection {
  records: number;
  faults: CueloopError[];
  /** How many files earlier damage has left in `damaged/`. */
  setAside: number;
}

/**
 * Checks each record of one kind against its checksum, and each blob that it names under one of `blobKeys`.
 * The records of the `others` are checked too, and not counted.
 */
export function inspectStore(
  folder: string,
  kind: { name: string; format: number; blobKeys: string[]; lostBlobHint?: (id: string) => string },
  others: { name: string; format: number }[] = [],
): Inspection {
  const formatFile = path.join(folder, FORMAT_FILE);
  const layoutText = read(formatFile)?.toString();
  const layout = v.safeParse(FormatSchema, layoutText);
  if (layout.success && layout.output.format > LAYOUT_FORMAT)
    throw newerFormatError(formatFile, layout.output.format, LAYOUT_FORMAT);

  const blobId = new RegExp(`"(?:${kind.blobKeys.join("|")})":"([0-9a-f]{64})"`, "g");
  const sound = new Set<string>();
  function check(file: string, format: number): void {
    const text = read(file)?.toString();
    if (text === undefined) return;
    const record = unseal(text, { format, schema: v.unknown() }, file);
    if ("damage" in record) throw damaged(`${file} is damaged: ${record.damage}.`);
    for (const [, id = ""] of text.matchAll(blobId)) {
      if (sound.has(id)) continue;
      const blob = path.join(folder, "blobs", id);
      const bytes = read(blob);
      if (bytes && sha256(bytes) === id) sound.add(id);
      // A record that has changed meanwhile may no longer need it.
      else if (read(file)?.toString() === text) {
        const owner = path.basename(file, ".json");
        const message = `${blob}, a part of ${owner}, is ${bytes ? "damaged" : "missing"}.`;
        throw damaged(message, kind.lostBlobHint?.(owner));
      }
    }
  }

  const filesOf = ({ name }: { name: string }) =>
    list(path.join(folder, name))
      .filter((file) => file.endsWith(".json"))
      .map((file) => path.join(folder, name, file));
  const faults = [kind, ...others].flatMap((each) =>
    filesOf(each).flatMap((file) => {
      try {
        check(file, each.format);
        return [];
      } catch (error) {
        if (error instanceof CueloopError) return [error];
        throw error;
      }
    }),
  );
  if (layoutText !== undefined && !layout.success) {
    const hint = "Delete it. The next daemon writes it again.";
    faults.push(new CueloopError("damaged", `${formatFile} is cut short or garbled.`, { hint }));
  }
  return { records: filesOf(kind).length, faults, setAside: list(path.join(folder, "damaged")).length };
}

/** The intact values in a record's file or a journal's. There are none in a file that is not there. */
export function peekValues<T>(file: string, shape: Shape<T>): T[] {
  const lines = (read(file)?.toString() ?? "").split("\n").filter(Boolean);
  return lines
    .map((line) => unseal(line, shape, file))
    .flatMap((line) => ("value" in line ? [line.value] : []));
}

const damaged = (message: string, hint = "Restore it from a backup if you have one.") =>
  new CueloopError("damaged", message, { hint });

const list = (folder: string) => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);

function read(file: string): Buffer | undefined {
  try {
    return fs.readFileSync(file);
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw diskError("read", file, error);
  }
}

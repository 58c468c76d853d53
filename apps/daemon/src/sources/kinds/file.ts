/** A document or a patch in a file. It is read again for each round. */
import fs from "node:fs/promises";
import path from "node:path";
import { type ArtifactType, CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { LIMITS, limitError } from "@cueloop/schema/internal";
import { defaultMeta, textToReview } from "../given-text.ts";
import type { SourceKind } from "../source-kind.ts";

export const fileSource: SourceKind<"file"> = {
  async open({ type, path: given, name = given }, { cwd, signal }) {
    const file = path.resolve(cwd, given);
    const content = await read(type, file, name, signal);
    const realPath = await fs.realpath(file);
    const meta = { ...defaultMeta(type), [type === "prototype" ? "prototypePath" : "planPath"]: realPath };
    return { source: { kind: "file", path: realPath }, type, meta, content };
  },

  key: (source) => [source.path],

  capture: async (source, { record, signal }) => ({
    content: await read(record.type, source.path, source.path, signal),
  }),
};

const CAUSES: Record<string, string> = { ENOENT: "there is no such file", EACCES: "permission denied" };

async function read(type: ArtifactType, file: string, name: string, signal: AbortSignal): Promise<string> {
  const unreadable = (cause: string) =>
    new CueloopError("unreadable", `Cannot read ${name}: ${cause}.`, {
      hint: "Give the path of a text file.",
    });
  const explain = (error: unknown): never => {
    throw unreadable(CAUSES[errorCode(error) ?? ""] ?? errorMessage(error));
  };
  const stats = await fs.stat(file).catch(explain);
  // Reading a pipe would wait for a writer.
  if (!stats.isFile()) throw unreadable("it is not a regular file");
  if (stats.size > LIMITS.artifact.max) throw limitError("artifact", name, "Review it in parts.");
  return textToReview(type, await fs.readFile(file, { signal }).catch(explain), name);
}

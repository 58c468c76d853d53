/** All that a transition takes from the outside world. Given the same Context, it gives the same record. */
import type { FileContents } from "@cueloop/schema";
import { FileContentsSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { parsePatch, type PatchFile } from "./patch.ts";

/** Keeps the long texts that records refer to. Equal texts get equal ids. */
export interface Texts {
  put(text: string): string;
  get(id: string): string;
  /** `parsePatch` of that text. Remember the answer, and a comment costs no parse. */
  patch(id: string): PatchFile[];
  /** `parseFiles` of that text, which is worth remembering too. */
  files(id: string): FileContents[];
}

export interface Context {
  texts: Texts;
  /** ISO 8601. */
  now: string;
  newId(prefix: "ses" | "msg" | "ent" | "bind" | "del"): string;
}

const FilesSchema = v.pipe(v.string(), v.parseJson(), v.array(FileContentsSchema));

export function parseFiles(text: string): FileContents[] {
  return v.parse(FilesSchema, text);
}

/** For Threads that live in memory: a text is its own id. */
export const inlineTexts: Texts = {
  put: (text) => text,
  get: (id) => id,
  patch: parsePatch,
  files: parseFiles,
};

/** All that a transition takes from the outside world. Given the same Context, it gives the same record. */
import type { FileContents } from "@cueloop/schema";
import { parsePatch, type PatchFile } from "../patch/patch.ts";
import { parseFiles } from "../patch/whole-files.ts";

/** Keeps the long texts that records refer to. Equal texts get equal ids. */
export interface Texts {
  put(text: string): string;
  get(id: string): string;
  /** `parsePatch` of that text. Remember the answer, and a comment costs no parse. */
  patch(id: string): PatchFile[];
  /** That text by lines, with no line ends, for a caller that remembers those as well. */
  lines?(id: string): string[];
  /** `parseFiles` of that text with that patch, which is worth remembering too. */
  files(id: string, patchId: string): FileContents[];
}

export interface Context {
  texts: Texts;
  /** ISO 8601. */
  now: string;
  newId(prefix: "ses" | "msg" | "ent" | "bind" | "del"): string;
}

/** For Threads that live in memory: a text is its own id. */
export const inlineTexts: Texts = {
  put: (text) => text,
  get: (id) => id,
  patch: parsePatch,
  files: (text, patch) => parseFiles(text, () => parsePatch(patch)),
};

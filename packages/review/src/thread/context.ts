/**
 * A Context is everything that a transition needs from outside. Given the same Context, a transition returns the same
 * record.
 */
import type { FileContents } from "@cueloop/schema";
import { parsePatch, type PatchFile } from "../patch/patch.ts";
import { parseFiles } from "../patch/whole-files.ts";

/** Keeps the long texts that records refer to. Equal texts get equal ids. */
export interface Texts {
  put(text: string): string;
  get(id: string): string;
  /**
   * Returns `parsePatch` of the text with this id. Cache the result, so that adding a comment does not parse the patch.
   */
  patch(id: string): PatchFile[];
  /** Returns the text's lines without their line ends. Provide this only to cache them. */
  lines?(id: string): string[];
  /** Returns `parseFiles` of the text with this id and of that patch. This result is also worth caching. */
  files(id: string, patchId: string): FileContents[];
}

export interface Context {
  texts: Texts;
  /** ISO 8601. */
  now: string;
  newId(prefix: "ses" | "msg" | "ent" | "bind" | "del" | "a" | "crit"): string;
}

/** Texts for Threads that are kept only in memory. Each text is its own id. */
export const inlineTexts: Texts = {
  put: (text) => text,
  get: (id) => id,
  patch: parsePatch,
  files: (text, patch) => parseFiles(text, () => parsePatch(patch)),
};

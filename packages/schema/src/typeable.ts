/** The rules for text that is typed into an agent, by whichever route. */
import { replaceControlCodes } from "./control-codes.ts";

/** Marks that reorder text press no key, and right-to-left writing needs them. They lie above this. */
const LAST_KEY_CODE = "\x9f";

/** Returns the text with LF line ends and no other control code but tab, so it cannot end a paste or press a key. */
export function typeable(text: string): string {
  const lines = text.toWellFormed().replace(/\r\n?/g, "\n");
  return replaceControlCodes(lines, (code) => (code > LAST_KEY_CODE ? code : ""));
}

/** Longer than any word that a picker would complete. It also bounds the search. */
const MAX_WORD_CHARS = 1000;

/** Whether the last word would open a picker that takes the Enter, or would escape it. A space after it prevents both. */
export const endsOpen = (text: string): boolean => /[@$#/\\]\S*$/.test(text.slice(-MAX_WORD_CHARS));

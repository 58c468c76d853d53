/** What holds for text that is typed into any agent, by whichever route. */

/** Text with LF line ends and no other control code but tab, so that it can neither end a paste nor press a key. */
export function typeable(text: string): string {
  return text
    .toWellFormed()
    .replace(/\r\n?/g, "\n")
    .replace(/[\0-\x08\x0b-\x1f\x7f-\x9f]/g, "");
}

/** Longer than any word that a picker would complete. It also bounds the search. */
const MAX_WORD_CHARS = 1000;

/** Whether the last word would open a picker that takes the Enter, or would escape it. A space after it prevents both. */
export const endsOpen = (text: string): boolean => /[@$#/\\]\S*$/.test(text.slice(-MAX_WORD_CHARS));

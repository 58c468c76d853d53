/** Tells whether a new finding says what an earlier one said. A critic seldom uses the same words or line twice. */
import type { Finding } from "@cueloop/schema/internal";

/** A critic names the start of a statement one time, and its end or its heading the next. */
const NEARBY_LINES = 5;
/** Words that start alike count as one, such as `leaks` and `leaked`. */
const STEM_CHARS = 4;
const FILLERS = new Set(
  `a an and are as at be been but by can could do does for from has have here if in is it its line may might no not of
  on or should so than that the then there this to was when which will with would`.split(/\s+/),
);
/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}_]+/gu;

const wordsOf = (body: string): string[] => body.toLowerCase().match(WORD) ?? [];

const stemsOf = (body: string) =>
  new Set(wordsOf(body).flatMap((word) => (FILLERS.has(word) ? [] : word.slice(0, STEM_CHARS))));

/** The same words about another line that is still there are another finding, as when one fault occurs twice. */
function isSamePlace(earlier: Finding, found: Finding): boolean {
  if (earlier.path !== found.path) return false;
  const [a, b] = [earlier.location, found.location];
  if (earlier.orphan || a?.line === undefined || b?.line === undefined) return true;
  return a.line - NEARBY_LINES <= (b.endLine ?? b.line) && b.line - NEARBY_LINES <= (a.endLine ?? a.line);
}

export const isSameFinding = (earlier: Finding, found: Finding): boolean =>
  isSamePlace(earlier, found) && wordsOf(earlier.body).join(" ") === wordsOf(found.body).join(" ");

/** Two findings at one place are taken for one if they share two words, and a third of the shorter one's words. */
export function isRewording(earlier: Finding, found: Finding): boolean {
  if (!isSamePlace(earlier, found)) return false;
  const [a, b] = [stemsOf(earlier.body), stemsOf(found.body)];
  const shared = [...a].filter((stem) => b.has(stem)).length;
  return shared >= 2 && shared * 3 >= Math.min(a.size, b.size);
}

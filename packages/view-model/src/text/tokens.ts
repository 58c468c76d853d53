/** Splits text into characters and into words. */

/** Matches text in which each code unit is a whole character: ASCII, punctuation, arrows and box drawing. */
const SIMPLE_TEXT = /^[ -~·…−›•◦←-↓↳─-▟▸✓✗]*$/;

// `Intl.Segmenter` takes time quadratic in the length of a line on Node 20. This pattern is built on first use,
// because compiling Unicode properties would delay every first paint.
let clusterPattern: RegExp | undefined;

/** Returns the characters of a text as a person sees them: a letter with its accents, or a whole emoji. */
export function clusters(text: string): string[] {
  if (SIMPLE_TEXT.test(text)) return text.split("");
  clusterPattern ??= new RegExp(String.raw`\p{RI}{2}|.(?:[\p{M}\p{EMod}]|\u200d\p{ExtPict})*`, "gsu");
  return text.match(clusterPattern) ?? [];
}

/** Splits a text into its words and numbers, its runs of spaces, and each other character. */
export function tokens(text: string): string[] {
  if (SIMPLE_TEXT.test(text)) return text.match(/\w+|\s+|./g) ?? [];
  const runs = text.matchAll(/([\w\u00c0-\u052f]+|\s+|[\0-\x7f])|[^\0-\x7f]+/g);
  return [...runs].flatMap(([run, whole]) => whole ?? clusters(run));
}

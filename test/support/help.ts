/** The commands or verbs that a help text lists, under whichever headings. */
export const verbsIn = (help: string): string[] =>
  (/ (COMMAND|VERB) …$/m.test(help) ? help : "")
    .split("\n\n")
    .filter((part) => /^(?!Flags|Example).*:\n {2}/.test(part))
    .flatMap((part) => Array.from(part.matchAll(/^ {2}([a-z-]+) {2}/gm), ([, verb]) => verb));

import { usageError } from "../../command.ts";

const PIECE = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|(\s+)|([^\s'"\\]+)|(.)/gs;

/**
 * Splits a command line as a shell would, with quotes and backslashes. Nothing is expanded. The libraries shlex and
 * shellwords are not used, because they keep backslashes that a shell removes inside double quotes.
 */
export function splitWords(line: string): [string, ...string[]] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [, single, double, escaped, space, bare, stray] of line.matchAll(PIECE)) {
    if (stray) throw usageError(`--command has a ${stray} that nothing closes.`, "Close it, or escape it.");
    if (space && word !== undefined) words.push(word);
    word = space
      ? undefined
      : (word ?? "") + (single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? bare);
  }
  const [program, ...args] = word === undefined ? words : [...words, word];
  if (!program) throw usageError("--command names no program.", "Write it as --command 'PROGRAM ARGS'.");
  return [program, ...args];
}

/**
 * Runs a Profile's patterns at a bounded cost. Lines are cut to a fixed length, and `patternFault` refuses
 * every pattern whose backtracking could grow faster than the cube of that length.
 */
import { errorMessage } from "@cueloop/schema";

/** Patterns see this much of a line, which is more than any agent's cue needs. */
const MAX_LINE_CHARS = 400;
/** Each open-ended repeat, and a start that is not anchored, multiplies the worst case by the line's length. */
const MAX_DEGREE = 3;
/** Each choice multiplies the worst case by a constant, and many of them in a row are exponential. */
const MAX_PATHS = 512;
/** Even compiling a much longer pattern can take minutes. */
const MAX_PATTERN_CHARS = 2000;

const TOKEN = /\\[pPu]\{[^}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\(\?<?[:=!]|(?:[*+?]|\{\d+,?\d*\})\??|./gsu;

const compiled = new Map<string, RegExp>();

export function find(pattern: string, line: string): RegExpExecArray | null {
  let expression = compiled.get(pattern);
  if (!expression) compiled.set(pattern, (expression = new RegExp(pattern, "iu")));
  return expression.exec(line.length > MAX_LINE_CHARS ? line.slice(0, MAX_LINE_CHARS) : line);
}

export const matches = (pattern: string, line: string): boolean => find(pattern, line) !== null;

export const anyMatch = (patterns: readonly string[], lines: readonly string[]): boolean =>
  patterns.some((pattern) => lines.some((line) => matches(pattern, line)));

interface Cost {
  degree: number;
  paths: number;
}

/** The cost of the alternatives up to the next `)`, which it takes from `tokens`. */
function costOf(tokens: string[], outermost: boolean): Cost {
  const branches: Cost[] = [];
  const open = (): Cost => ({ degree: outermost && tokens[0] !== "^" ? 1 : 0, paths: 1 });
  let branch = open();
  let previous = "";
  for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
    if (token === "|") {
      branches.push(branch);
      branch = open();
    } else if (token.startsWith("(")) {
      const group = costOf(tokens, false);
      branch = { degree: branch.degree + group.degree, paths: branch.paths * group.paths };
    } else if (token.startsWith("?")) {
      branch.paths *= 2;
    } else if (/^[*+{]/.test(token)) {
      const [, least, most] = /^\{(\d+),?(\d*)\}/.exec(token) ?? [];
      if (previous.startsWith("(")) branch.degree = Infinity;
      else if (most) branch.paths *= Number(most) - Number(least) + 1;
      else if (!least || token.includes(",")) branch.degree += 1;
    } else if (/^\\[1-9k]/.test(token)) {
      branch.degree = Infinity;
    }
    previous = token;
  }
  branches.push(branch);
  return {
    degree: Math.max(...branches.map(({ degree }) => degree)),
    paths: branches.reduce((sum, { paths }) => sum + paths, 0),
  };
}

/** Returns why a pattern cannot be used and what to do about it, or undefined if it can be used. */
export function patternFault(pattern: string): string | undefined {
  if (pattern.length > MAX_PATTERN_CHARS)
    return `It is over ${MAX_PATTERN_CHARS} characters. Split it in two`;
  try {
    new RegExp(pattern, "iu");
  } catch (error) {
    return `${errorMessage(error)}. Write a JavaScript regular expression, in single quotes`;
  }
  const { degree, paths } = costOf(pattern.match(TOKEN) ?? [], true);
  if (degree === Infinity) {
    return "A repeated group or a back-reference can take for ever. Repeat only single characters, as in [ab]+";
  }
  if (degree > MAX_DEGREE || paths > MAX_PATHS) {
    return "So many repeats and choices can be slow. Start it with ^, use fewer of * + ?, or split it in two";
  }
  return undefined;
}

/** The tables of methods and settings describe their rows in comments, which cost a running program nothing. */
import fs from "node:fs";

const KEY = /^( +)(?:"([\w.]+)"[:,]|(\w+):)/;
const OUTERMOST = /^(?:export )?const (\w+)/;

/**
 * The comment on each key of these files, under the keys that lead to it from its constant: `methods daemon.ping`.
 * It follows the indentation, which the formatter keeps true.
 */
export function commentsIn(...files: string[]): Map<string, string> {
  const comments = new Map<string, string>();
  let open: { indent: number; key: string }[] = [];
  let comment: string | undefined;
  for (const line of files.flatMap((file) => read(file).split("\n"))) {
    const [, spaces = "", quoted, bare] = KEY.exec(line) ?? [];
    const key = quoted ?? bare ?? OUTERMOST.exec(line)?.[1];
    if (key) {
      open = [...open.filter(({ indent }) => indent < spaces.length), { indent: spaces.length, key }];
      if (comment) comments.set(open.map((each) => each.key).join(" "), comment);
    }
    comment = /^ *\/\*\* (.*) \*\/$/.exec(line)?.[1];
  }
  return comments;
}

export const fromRoot = (path: string) => new URL(`../../${path}`, import.meta.url);

const read = (file: string) => fs.readFileSync(fromRoot(file), "utf8");

/** Looks for a comment whose keys end so. */
export const commentOn = (comments: Map<string, string>, ...keys: string[]) =>
  [...comments].find(([path]) => ` ${path}`.endsWith(` ${keys.join(" ")}`))?.[1];

export function missing(what: string): never {
  throw new Error(`${what} has no description. Give its row a comment of one line: /** … */`);
}

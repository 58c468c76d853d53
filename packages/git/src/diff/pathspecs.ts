/** Rewrites pathspecs typed in some folder so that they select the same files from the root, in one spelling. */
import fs from "node:fs";
import path from "node:path";
import { CueloopError, printableLine } from "@cueloop/schema";

const WILDCARD = /[*?[\\]/;

interface Pathspec {
  magic: Set<string>;
  pattern: string;
}

export function rootPathspecs(repoRoot: string, cwd: string, typed: string[]): string[] {
  const folder = fs.realpathSync.native(cwd);
  const specs = typed.map((text) => fromRoot(repoRoot, folder, parse(text)));
  const excludes = ({ magic }: Pathspec) => magic.has("exclude");
  const everything = specs.some(({ magic, pattern }) => pattern === "." && magic.size === 0);
  return [...new Set((everything ? specs.filter(excludes) : specs).map(format))].sort();
}

function parse(text: string): Pathspec {
  if (text === "" || text.includes("\0")) {
    throw new CueloopError("invalid_params", `“${printableLine(text)}” is not a path.`, {
      hint: "Write . for the current folder.",
    });
  }
  const [head = "", words, signs = ""] = /^:(?:\(([^)]*)\)|([/!^]*):?)/.exec(text) ?? [];
  const magic = words?.split(",") ?? Array.from(signs, (sign) => (sign === "/" ? "top" : "exclude"));
  return { magic: new Set(magic.filter(Boolean)), pattern: text.slice(head.length) };
}

function format({ magic, pattern }: Pathspec): string {
  const words = [...magic].sort().join(",");
  return words || pattern.startsWith(":") ? `:(${words || "top"})${pattern}` : pattern;
}

function fromRoot(repoRoot: string, cwd: string, { magic, pattern }: Pathspec): Pathspec {
  const start = magic.delete("top") ? repoRoot : cwd;
  const relative = insideRoot(repoRoot, path.resolve(start, pattern));
  if (relative === undefined) {
    throw new CueloopError("invalid_params", `${printableLine(pattern)} is outside the repository.`, {
      hint: `Name paths under ${printableLine(repoRoot)}.`,
    });
  }
  const isName =
    magic.has("literal") || !WILDCARD.test(pattern) || fs.existsSync(path.join(repoRoot, relative));
  if (isName) {
    magic.delete("glob");
    magic.delete("literal");
    if (WILDCARD.test(relative)) magic.add("literal");
    return { magic, pattern: relative || "." };
  }
  // The folder that a glob was typed in, such as app/[id], is not part of the glob.
  const folders = path.relative(repoRoot, start).split("/");
  const parts = relative.split("/");
  const escaped = parts.map((part, depth) =>
    part === folders[depth] ? part.replace(/[*?[\\]/g, "\\$&") : part,
  );
  return { magic, pattern: escaped.join("/") };
}

/** The root may be reached through a symlink. Links below it are files like any other, and are not followed. */
function insideRoot(repoRoot: string, absolute: string): string | undefined {
  const parts = absolute.split("/");
  for (let depth = 1; depth <= parts.length; depth++) {
    const ancestor = parts.slice(0, depth).join("/") || "/";
    if (!fs.existsSync(ancestor)) break;
    const relative = path.relative(repoRoot, fs.realpathSync.native(ancestor));
    if (!/^\.\.(\/|$)/.test(relative)) return [relative, ...parts.slice(depth)].filter(Boolean).join("/");
  }
  return undefined;
}

/** Returns a pathspec that leaves out exactly this file. A literal one would also leave out a folder of that name. */
export function excludeFile(name: string): string {
  return `:(exclude,glob)${name.replace(/^.|[*?[\\]/gsu, "\\$&")}`;
}

/** Restates pathspecs from the root for use inside a submodule. Returns undefined when they select nothing there. */
export function pathspecsInside(folder: string, pathspecs: string[]): string[] | undefined {
  const specs = pathspecs.map(parse);
  const inside = specs.flatMap(({ magic, pattern }) => {
    const inner = patternInside(folder, { magic, pattern });
    return inner === undefined ? [] : [{ magic, pattern: inner }];
  });
  const includes = ({ magic }: Pathspec) => !magic.has("exclude");
  if (specs.some(includes) && !inside.some(includes)) return undefined;
  if (inside.some((spec) => !includes(spec) && spec.pattern === ".")) return undefined;
  return inside.map(format);
}

function patternInside(folder: string, { magic, pattern }: Pathspec): string | undefined {
  if (pattern === "." || `${folder}/`.startsWith(`${pattern}/`)) return ".";
  if (pattern.startsWith(`${folder}/`)) return pattern.slice(folder.length + 1);
  // A star matches across folders, so it also matches the rest of the submodule's own path.
  const star = magic.has("literal") ? -1 : pattern.indexOf(magic.has("glob") ? "**" : "*");
  return star >= 0 && `${folder}/`.startsWith(pattern.slice(0, star)) ? pattern.slice(star) : undefined;
}

/** Reads the user's own attributes file, which git applies to every repository. */
import fs from "node:fs/promises";
import path from "node:path";
import { askGit, type GitContext } from "./run-git.ts";

const DIFF_ATTRIBUTE = /(?<=\S)[ \t]+[-!]?diff(=\S*)?(?=\s|$)/g;

/**
 * Returns its rules without `diff`, which is a taste in diffs. The others, such as `text` and `filter`, say what a file
 * in the work tree means. `isNamed` is false when `core.attributesFile` is known to be unset.
 */
export async function readUserAttributes(context: GitContext, isNamed = true): Promise<Buffer> {
  const { XDG_CONFIG_HOME, HOME = "/" } = context.env ?? process.env;
  const named = isNamed ? await askGit(context, ["config", "--path", "core.attributesFile"]) : undefined;
  const file = named ?? path.join(XDG_CONFIG_HOME || path.join(HOME, ".config"), "git/attributes");
  // Git too goes on without a file that is missing or cannot be read.
  const rules = await fs.readFile(path.resolve(context.cwd, file), "latin1").catch(() => "");
  return Buffer.from(rules.replace(DIFF_ATTRIBUTE, ""), "latin1");
}

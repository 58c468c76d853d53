/**
 * Resolves a DiffSpec to the two sides to compare. It returns object ids, so git can never read a revision as an
 * option.
 */
import fs from "node:fs";
import path from "node:path";
import { CueloopError, printableLine, type DiffSpec } from "@cueloop/schema";
import { findJjWorkspace } from "../jj/workspace.ts";
import { askGit, type GitContext } from "../run/run-git.ts";
import type { Repository } from "./repository.ts";

export type Comparison =
  /** `from` is undefined before the first commit. */
  { type: "work-tree" | "index"; from: string | undefined } | { type: "range"; from: string; to: string };

const USUAL_BRANCHES = ["main", "master", "trunk", "develop"];
const DEFAULT_BRANCHES = [
  "refs/remotes/origin/HEAD",
  ...USUAL_BRANCHES.flatMap((name) => [`refs/remotes/origin/${name}`, `refs/heads/${name}`]),
];

export async function resolveComparison(
  context: GitContext,
  spec: Omit<DiffSpec, "paths">,
  { head }: Pick<Repository, "head">,
): Promise<Comparison> {
  if (findJjWorkspace(context.cwd, context.env)?.isColocated === false) {
    throw new CueloopError(
      "unknown_revision",
      `${printableLine(context.cwd)} is in a jj workspace with no .git.`,
      {
        hint: "git has no HEAD or index there. Run cueloop diff, or cueloop diff -r REVSET.",
      },
    );
  }
  const { revision, staged, base } = spec;
  const [, left, dots, right] = /^(.*?)(\.{2,3})(.*)$/s.exec(revision ?? "") ?? [];
  // `..` and `../src` are paths, and `:/fix..up` searches commit messages.
  if (revision !== undefined && dots && !/^\.\.(\/|$)|^:\/|\^\{\/[^}]*\.\./.test(revision)) {
    if (staged || base) {
      const flag = staged ? "--staged" : "--base";
      throw new CueloopError("invalid_params", `${flag} cannot be used with a range.`, {
        hint: `${printableLine(revision)} already names both sides. Drop ${flag}, or name one revision.`,
      });
    }
    const names = [left || "HEAD", right || "HEAD"] as const;
    if (dots === "...") return { type: "range", ...(await sinceMergeBase(context, ...names)) };
    const [from, to] = await Promise.all([resolve(context, names[0]), resolve(context, names[1])]);
    return { type: "range", from, to };
  }

  const type = staged ? "index" : "work-tree";
  if (base) {
    if (revision === undefined) return { type, from: await branchPoint(context) };
    return { type, from: (await sinceMergeBase(context, revision, "HEAD")).from };
  }
  if (revision !== undefined && revision !== "HEAD") return { type, from: await resolve(context, revision) };
  return { type, from: head };
}

/** Returns, for each name, the id of the commit, tag or tree that it stands for. */
async function lookUp(context: GitContext, names: string[]): Promise<(string | undefined)[]> {
  const answer = await askGit(context, ["cat-file", "--batch-check"], `${names.join("\n")}\n`);
  return (answer ?? "").split("\n").map((line) => /^([0-9a-f]+) (?:commit|tag|tree) \d+$/.exec(line)?.[1]);
}

async function resolve(context: GitContext, name: string): Promise<string> {
  const [id] = /^-|[\0\n]/.test(name) ? [] : await lookUp(context, [name]);
  if (id) return id;
  const shown = printableLine(name);
  throw new CueloopError("unknown_revision", `“${shown}” is not a revision in this repository.`, {
    hint:
      name && fs.existsSync(path.resolve(context.cwd, name))
        ? `To review that path, put it after two dashes: cueloop diff -- ${shown}`
        : await revisionHint(context),
  });
}

async function revisionHint(context: GitContext): Promise<string> {
  const shallow = await askGit(context, ["rev-parse", "--is-shallow-repository", "HEAD", "--"]);
  if (shallow === undefined) return "There is no commit yet. Plain `cueloop diff` reviews every file.";
  if (shallow.startsWith("true")) return "This clone is shallow: `git fetch --unshallow` gets the rest.";
  return "Name a branch, tag or commit, or a range A..B. `git log --oneline --all` lists them.";
}

/**
 * Returns the commit at which HEAD left the default branch. That branch has a local copy and one for each remote, and
 * any of them may be behind, so the latest commit that HEAD shares with any copy counts.
 */
async function branchPoint(context: GitContext): Promise<string> {
  const branch = await defaultBranch(context);
  const fullName = (await askGit(context, ["rev-parse", "--symbolic-full-name", branch])) ?? branch;
  const name = fullName.replace(/^refs\/(?:heads|remotes\/origin)\//, "");
  const patterns = [`refs/heads/${name}`, `refs/remotes/*/${name}`];
  const copies =
    (await askGit(context, ["for-each-ref", "--format=%(HEAD)%(objectname)", ...patterns])) ?? "";
  // On the default branch itself, the commits that have not been pushed are the work to review.
  const ids = copies.includes("*") ? null : copies.match(/\w+/g);
  const latest = ids && (await askGit(context, ["merge-base", "HEAD", ...ids]));
  return latest ?? (await sinceMergeBase(context, branch, "HEAD")).from;
}

async function defaultBranch(context: GitContext): Promise<string> {
  const ids = await lookUp(context, DEFAULT_BRANCHES);
  const found = DEFAULT_BRANCHES.find((_, index) => ids[index]);
  if (found) return found;
  throw new CueloopError(
    "unknown_revision",
    `There is no default branch: no origin/HEAD, ${USUAL_BRANCHES.join(", ")}.`,
    { hint: "Name the branch to compare with: cueloop diff --base BRANCH" },
  );
}

async function sinceMergeBase(context: GitContext, left: string, right: string) {
  const [other, to] = await Promise.all([resolve(context, left), resolve(context, right)]);
  const from = await askGit(context, ["merge-base", other, to]);
  if (from) return { from, to };
  const shortName = (name: string) => printableLine(name.replace(/^refs\/(heads|remotes)\//, ""));
  const a = shortName(left);
  const b = shortName(right);
  throw new CueloopError("no_merge_base", `${a} and ${b} have no commit in common.`, {
    hint: `Compare them directly with ${a}..${b}. In a shallow clone, run \`git fetch --unshallow\` first.`,
  });
}

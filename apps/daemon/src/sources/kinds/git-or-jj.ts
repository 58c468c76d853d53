/** Decides whether git or jj reads what `cueloop diff` was given. */
import { findJjWorkspace, rootPathspecs } from "@cueloop/git/internal";
import { CueloopError, errorCode } from "@cueloop/schema";
import type { FirstCapture, SourceKind } from "../source-kind.ts";
import { gitSource } from "./git.ts";
import { DEFAULT_BRANCH, jjSource } from "./jj.ts";

/** Git takes the `@` of `main..@` for HEAD, and a user of jj may mean the working copy. */
const ENDS_IN_AT_SIGN = /(?<!\.)\.\.@$/;

/**
 * In a colocated workspace, every revision and flag that git knows keeps git's meaning. Git also stands in for a jj
 * that cannot say what the working copy is, and goes on with a review that it has begun.
 */
export const openGitOrJj: SourceKind<"git">["open"] = async (request, context, call) => {
  const { revision, staged, base, paths } = request;
  const workspace = findJjWorkspace(context.cwd, context.env);
  const revset = base ? `(${revision ?? DEFAULT_BRANCH})..@` : (revision ?? "@");
  const byGit = () => gitSource.open(request, context, call);
  const byJj = () => jjSource.open({ kind: "jj", revset, paths }, context, call);
  if (!workspace) return byGit();
  if (!workspace.isColocated) {
    if (!staged) return byJj();
    throw new CueloopError("invalid_params", "jj has no index, so nothing is staged.", {
      hint: "Leave out --staged.",
    });
  }
  if (staged || (base && revision === undefined)) return byGit();
  if (revset === "@") {
    const repoRoot = workspace.root;
    const spec = { revision, staged, base, paths: rootPathspecs(repoRoot, context.cwd, paths) };
    if (context.hasUnapprovedDiff?.({ kind: "git", repoRoot, spec })) return byGit();
    return byJj().catch((error: unknown) => fallBackOnGit(error, byGit));
  }
  const opening = !base && ENDS_IN_AT_SIGN.test(revset) ? pointToRevset(byGit(), revset) : byGit();
  return opening.catch((error: unknown) => fallBackOnJj(error, byJj));
};

type Open = () => Promise<FirstCapture>;

function fallBackOnGit(jjError: unknown, byGit: Open): Promise<FirstCapture> {
  const codes = ["jj_missing", "jj_failed", "jj_stale", "unknown_revision"];
  if (!codes.includes(errorCode(jjError) ?? "")) throw jjError;
  return byGit().catch((error: unknown) => {
    throw errorCode(error) === "unknown_revision" ? jjError : error;
  });
}

function fallBackOnJj(gitError: unknown, byJj: Open): Promise<FirstCapture> {
  if (!(gitError instanceof CueloopError) || gitError.code !== "unknown_revision") throw gitError;
  return byJj().catch((error: unknown) => {
    if (errorCode(error) !== "jj_missing") throw error;
    const hint = `${gitError.hint} A revset needs jj, which is missing or too old.`;
    throw new CueloopError(gitError.code, gitError.message, { hint });
  });
}

/** Says in the title, or in the error for an empty diff, that git has left out the working copy. */
async function pointToRevset(opening: Promise<FirstCapture>, range: string): Promise<FirstCapture> {
  const first = await opening.catch((error: unknown) => {
    if (!(error instanceof CueloopError) || error.code !== "nothing_to_review") throw error;
    const hint = `Git takes @ for HEAD. To include the working copy, run: cueloop diff -r ${range}`;
    throw new CueloopError(error.code, error.message, { hint });
  });
  return { ...first, meta: { title: `${first.meta.title}, without the working copy (-r adds it)` } };
}

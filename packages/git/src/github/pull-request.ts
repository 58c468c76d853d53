/** Reads a pull request and its patch, through `gh`. */
import { CueloopError, errorCode, printableLine, type Side } from "@cueloop/schema";
import { decodeBytes } from "@cueloop/schema/internal";
import * as v from "valibot";
import { captureDiff } from "../diff/capture-diff.ts";
import { findRoot } from "../work-tree/repo-files.ts";
import { ADDRESS, addressOf, callApi, restPath } from "./api.ts";
import { gh, type GhError, type GhOptions, ghSaid, parseAnswer } from "./run-gh.ts";

const PullRequestSchema = v.object({
  number: v.number(),
  title: v.string(),
  url: v.pipe(v.string(), v.regex(ADDRESS)),
  headRefOid: v.string(),
  state: v.optional(v.string()),
});
const BaseSchema = v.object({ base: v.object({ sha: v.pipe(v.string(), v.hexadecimal()) }) });

export interface PullRequest {
  number: number;
  title: string;
  url: string;
  headCommit: string;
  /** `open`, `closed` or `merged`. */
  state?: string;
}

/** The patch is fetched again when a push arrives during the fetch, up to this many times. */
const MAX_FETCHES = 3;
const DIFF_TOO_LARGE = /HTTP 406|too_large|taking too long to generate/;
const ALLOW_ESCAPES = "--allow-escape-sequences";

/** gh drops the port of an address, and keeps that of `--repo`. */
function nameArguments(name: string): string[] {
  const { host, owner, repository, number } = addressOf(name);
  return host.includes(":") ? [number, "--repo", `${host}/${owner}/${repository}`] : [name];
}

/** `name` is a number, an address or a branch. */
export async function readPullRequest(name: string, options: GhOptions): Promise<PullRequest> {
  if (name === "" || name.startsWith("-")) {
    throw new CueloopError("invalid_params", `“${printableLine(name)}” cannot name a pull request.`, {
      hint: "Give its number, its address or its branch.",
    });
  }
  const fields = Object.keys(PullRequestSchema.entries).join(",");
  const answer = await gh(options, ["pr", "view", ...nameArguments(name), "--json", fields]);
  const { headRefOid, state, ...rest } = parseAnswer(PullRequestSchema, answer);
  return { ...rest, headCommit: headRefOid, state: state?.toLowerCase() };
}

/** Returns the pull request together with the patch of its `headCommit`. */
export async function fetchPullRequest(
  name: string,
  options: GhOptions,
): Promise<PullRequest & { patch: string }> {
  let before = await readPullRequest(name, options);
  for (let fetches = 0; fetches < MAX_FETCHES; fetches++) {
    const patch = await readPatch(before, options);
    const after = await readPullRequest(before.url, options);
    if (after.headCommit === before.headCommit) return { ...after, patch };
    before = after;
  }
  throw new CueloopError("gh_failed", `${before.url} keeps changing.`, {
    hint: "Try again once the pushes have stopped.",
  });
}

async function readPatch(pullRequest: PullRequest, options: GhOptions): Promise<string> {
  const args = ["pr", "diff", ...nameArguments(pullRequest.url), "--color", "never"];
  try {
    return decodeBytes(await gh(options, args));
  } catch (error) {
    // A newer gh wants this flag for a diff that holds an ESC byte. An older one does not know the flag.
    if (ghSaid(error, new RegExp(ALLOW_ESCAPES)))
      return decodeBytes(await gh(options, [...args, ALLOW_ESCAPES]));
    if (ghSaid(error, DIFF_TOO_LARGE)) return readLocalPatch(pullRequest, error, options);
    throw error;
  }
}

/** Has git make a diff that GitHub will not make, between the same two commits. */
async function readLocalPatch(
  { url, number, headCommit }: PullRequest,
  refusal: GhError,
  options: GhOptions,
): Promise<string> {
  const { base } = parseAnswer(BaseSchema, await callApi(url, [restPath(url, "pulls")], options));
  const noCommits = (cause?: unknown) =>
    new CueloopError(
      "gh_failed",
      `GitHub finds the diff of ${url} too large, and its commits are not here.`,
      {
        hint: `In a clone, run git fetch and gh pr checkout ${number}. Then run this again there.`,
        cause: cause ?? refusal,
      },
    );
  const root = await findRoot(options.cwd, options);
  if (root === undefined) throw noCommits();
  const spec = { revision: `${base.sha}...${headCommit}`, staged: false, base: false, paths: [] };
  try {
    return (await captureDiff(root, spec, options)).patch;
  } catch (error) {
    throw options.signal?.aborted || errorCode(error) === "too_large" ? error : noCommits(error);
  }
}

/** Reads a file as it is at `headCommit` or, for the old side, where that commit left the base branch. */
export async function readPullRequestFile(
  { url, headCommit }: Pick<PullRequest, "url" | "headCommit">,
  { path, side }: { path: string; side: Side },
  options: GhOptions,
): Promise<Buffer | undefined> {
  const { owner, repository, number } = addressOf(url);
  const steps = path.split("/");
  if (repository === "" || steps.includes("..")) return undefined;
  const get = (route: string, field: string) =>
    callApi(url, [`repos/${owner}/${repository}/${route}`, "--jq", field], options);
  const commitAt = async (route: string, field: string) =>
    encodeURIComponent((await get(route, field)).toString().trim());
  let commit = encodeURIComponent(headCommit);
  if (side === "old") {
    const base = await commitAt(`pulls/${number}`, ".base.sha");
    commit = await commitAt(`compare/${base}...${commit}?per_page=1`, ".merge_base_commit.sha");
  }
  // Some versions of gh alter the bytes of a reply that is not JSON, so the blob is fetched as base64.
  const id = await commitAt(`contents/${steps.map(encodeURIComponent).join("/")}?ref=${commit}`, ".sha");
  return Buffer.from((await get(`git/blobs/${id}`, ".content")).toString(), "base64");
}

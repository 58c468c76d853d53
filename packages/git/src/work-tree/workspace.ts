/** Describes the repository and branch that a Thread belongs to. A folder outside any repository is a Workspace too. */
import { CueloopError, type Workspace } from "@cueloop/schema";
import { findJjWorkspace } from "../jj/workspace.ts";
import type { RunOptions } from "../run/environment.ts";
import { askGit } from "../run/run-git.ts";

/** Finding the first commit means walking the history. This many commits take about a tenth of a second. */
const MAX_WALKED_COMMITS = 20_000;

export async function readWorkspace(cwd: string, options: RunOptions = {}): Promise<Workspace> {
  const ask = (...args: string[]) =>
    askGit({ ...options, cwd }, args).catch((error: unknown) => {
      if (error instanceof CueloopError && !options.signal?.aborted) return undefined;
      throw error;
    });
  // In a jj workspace with no .git, git's HEAD is that of another workspace, or of none.
  const hasHead = findJjWorkspace(cwd, options.env)?.isColocated !== false;
  const [layout, head, remotes, history] = await Promise.all([
    ask("rev-parse", "--is-shallow-repository", "--show-toplevel"),
    hasHead ? ask("symbolic-ref", "-q", "HEAD") : undefined,
    ask("config", "--get-regexp", "^remote\\..*\\.url$"),
    hasHead
      ? ask("rev-list", "--first-parent", `--max-count=${MAX_WALKED_COMMITS + 1}`, "HEAD", "--")
      : undefined,
  ]);
  const [, shallow, repoRoot] = /^(true|false)\n(.+)$/s.exec(layout ?? "") ?? [];
  if (!repoRoot) return { repoRoot: cwd, branch: "detached" };

  const commits = history?.split("\n") ?? [];
  const rootCommit = shallow === "false" && commits.length <= MAX_WALKED_COMMITS && commits.at(-1);
  const remote = remotes && (/^remote\.origin\.url (.+)/m.exec(remotes) ?? /\.url (.+)/.exec(remotes))?.[1];
  return {
    repoRoot,
    branch: head?.replace(/^refs\/heads\//, "") ?? "detached",
    ...(rootCommit && { rootCommit }),
    ...(remote && { remote: withoutCredentials(remote) }),
  };
}

/**
 * The user name is kept in an ssh URL, where it is part of the address. In other URLs it is often a token, so it is
 * removed.
 */
function withoutCredentials(url: string): string {
  return /^(?=[\w+]*ssh)[\w+]*:\/\//.test(url)
    ? url.replace(/(:\/\/[^/:@]*):[^/]*@/, "$1@")
    : url.replace(/:\/\/(?:[^/]*@)?([^?]*).*/, "://$1");
}

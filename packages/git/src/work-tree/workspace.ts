/** Names the place that a Thread belongs to. It never fails: any folder is a Workspace. */
import { CueloopError, type Workspace } from "@cueloop/schema";
import type { RunOptions } from "../run/environment.ts";
import { askGit } from "../run/run-git.ts";

/** Finding the root means walking to it. This many commits take about a tenth of a second. */
const MAX_WALKED_COMMITS = 20_000;

export async function readWorkspace(cwd: string, options: RunOptions = {}): Promise<Workspace> {
  const ask = (...args: string[]) =>
    askGit({ ...options, cwd }, args).catch((error: unknown) => {
      if (error instanceof CueloopError && !options.signal?.aborted) return undefined;
      throw error;
    });
  const [layout, head, remotes, history] = await Promise.all([
    ask("rev-parse", "--is-shallow-repository", "--show-toplevel"),
    ask("symbolic-ref", "-q", "HEAD"),
    ask("config", "--get-regexp", "^remote\\..*\\.url$"),
    ask("rev-list", "--first-parent", `--max-count=${MAX_WALKED_COMMITS + 1}`, "HEAD", "--"),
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

/** Over ssh the user name is part of the address. Elsewhere it is often the token itself. */
function withoutCredentials(url: string): string {
  return /^(?=[\w+]*ssh)[\w+]*:\/\//.test(url)
    ? url.replace(/(:\/\/[^/:@]*):[^/]*@/, "$1@")
    : url.replace(/:\/\/(?:[^/]*@)?([^?]*).*/, "://$1");
}

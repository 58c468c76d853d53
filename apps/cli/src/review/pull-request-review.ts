/** Lets a pull request's number name its review, so that nobody has to open it again to learn the id. */
import type { DaemonClient } from "@cueloop/client";
import { readWorkspace } from "@cueloop/git";
import { CueloopError, errorCode, printableLine } from "@cueloop/schema";
import { table } from "../io/table.ts";
import { threadIdOf } from "./thread-name.ts";

export const unhashed = (name: string) => name.replace(/^#(?=\d+$)/, "");

/** A number means the latest review of that pull request that was opened in this repository. Other names are as anywhere. */
export async function pullRequestReviewOf(client: DaemonClient, name: string): Promise<string> {
  const number = unhashed(name);
  if (!/^\d+$/.test(number)) return threadIdOf(client, name);
  const { repoRoot } = await readWorkspace(process.cwd());
  const here = await client.call("session.list", { filter: { workspace: { repoRoot } }, view: "summary" });
  const oldestFirst = here
    .filter(({ artifact }) => artifact.meta.pr === number)
    .toSorted((a, b) => a.createdAt.localeCompare(b.createdAt));

  // A fork and its upstream can both have a pull request with this number.
  const latestByUrl = new Map<string, string>();
  for (const { id } of oldestFirst) {
    const { source } = await client.call("session.get", { id, view: "discussion" });
    if (source?.kind === "pr") latestByUrl.set(source.url, id);
  }
  if (latestByUrl.size > 1) {
    const rows = [...latestByUrl].map(([url, id]) => [id, printableLine(url)]);
    throw new CueloopError("ambiguous", `More than one pull request ${number} has been reviewed here.`, {
      hint: `Name the review by its id:\n${table(rows, "  ")}`,
    });
  }
  const [latest] = latestByUrl.values();
  if (latest !== undefined) return latest;
  return threadIdOf(client, name).catch((error: unknown) => {
    if (errorCode(error) !== "not_found") throw error;
    throw new CueloopError(
      "not_found",
      `Pull request ${number} has no review in ${printableLine(repoRoot)}.`,
      {
        hint: `Run this where you reviewed it, or review it with: cueloop review ${number}`,
      },
    );
  });
}

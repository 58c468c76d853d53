/** A pull request on a stand-in GitHub, which a private cueloop has opened through the real gh. */
import type { Location, Outcome } from "@cueloop/schema";
import { aGitHub, aRepo } from "@cueloop/testkit";
import { aCueloop } from "./cueloop.ts";

export const at = (line?: number, more: Partial<Location> = {}): Location => ({
  path: "a.ts",
  side: "new",
  line,
  ...more,
});

/** The pull request changes `a.ts`, as does the work tree of `repo`. */
export async function aPullRequest({ host = undefined as string | undefined, env = {} } = {}) {
  const github = await aGitHub({ host });
  const cueloop = aCueloop({ env: { ...github.env, ...env } });
  const repo = aRepo({ "a.ts": "const ttl = 1;\nkeep();\n" });
  const push = (text: string) => {
    repo.write({ "a.ts": text });
    return github.push(repo.sh("git diff"));
  };
  const head = push("const ttl = 30;\nwarm();\nkeep();\n");
  const open = (name = "7") => cueloop.text(["review", name, "--no-tui"], { cwd: repo.dir });

  async function reviewOf(id: string) {
    const client = await cueloop.connect();
    let count = 0;
    return {
      id,
      client,
      comment: (body: string, location: Location, quote = "") =>
        client.call("session.comment", {
          id,
          followUp: true,
          annotation: { id: `a_${++count}`, body, location, anchor: { quote } },
        }),
      send: (outcome: Outcome = "changes_requested", summary = "Nearly.") =>
        client.call("session.sendMessage", { id, outcome, summary, followUp: true }),
      post: (...more: string[]) => cueloop.run(["review-post", id, ...more]),
    };
  }
  return { github, cueloop, repo, head, open, push, reviewOf };
}

export async function aReview(options?: Parameters<typeof aPullRequest>[0]) {
  const pullRequest = await aPullRequest(options);
  return { ...pullRequest, ...(await pullRequest.reviewOf(await pullRequest.open())) };
}

/** What GitHub and gh refuse, and how a pull request is still read and its verdict still posted. */
import { setTimeout as sleep } from "node:timers/promises";
import { aGitHub } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import { aPullRequest, aReview, at } from "../support/pull-request.ts";

const failure = (pattern) => ({ code: 1, stdout: "", stderr: expect.stringMatching(pattern) });
const success = (pattern = /^$/) => ({ code: 0, stderr: expect.stringMatching(pattern) });
const allText = ({ reviews, comments }) =>
  [
    ...reviews.flatMap((review) => [review.body, ...review.comments.map(({ body }) => body)]),
    ...comments,
  ].join("\n");
const timesIn = (github, text) => allText(github).split(text).length - 1;

test("a number names its review in that repository, and posts the verdict after the author has pushed", async () => {
  const { github, cueloop, repo, head, push, comment, send } = await aReview();
  await comment("Why?", at(2));
  await send();
  push("const ttl = 60;\nkeep();\n");
  repo.write({ "src/b.ts": "" });
  const inside = { cwd: `${repo.dir}/src` };

  expect(await cueloop.run(["review-post", "7"])).toEqual(failure(/Pull request 7 has no review in /));
  expect(await cueloop.run(["review-post", "8"], inside)).toEqual(failure(/cueloop review 8/));
  expect(github.reviews).toEqual([]);
  expect(await cueloop.run(["review-post", "7"], inside)).toMatchObject(success(/has since moved/));
  expect(github.reviews).toMatchObject([{ commit_id: head, comments: [{ body: "Why?" }] }]);
  expect(await cueloop.json(["review-threads", "#7", "--json"], inside)).toEqual({ threads: [] });
});

test("a number that two pull requests share posts nothing", async () => {
  const { github, cueloop, repo, id, send } = await aReview();
  await send();
  const other = await aGitHub({ host: "enterprise.localhost" });
  other.push(repo.sh("git diff"));
  const otherId = await cueloop.text(["review", "7", "--no-tui"], { cwd: repo.dir, env: other.env });
  const refused = await cueloop.run(["review-post", "7"], { cwd: repo.dir });
  expect(refused).toEqual(failure(`${id} +${github.url}\n +${otherId} +${other.url}`));
  expect([github.reviews, other.reviews]).toEqual([[], []]);
});

describe("reading", () => {
  test("a diff with an ESC byte, or bytes that are not UTF-8, is read as it is", async () => {
    const { github, cueloop, repo, open } = await aPullRequest();
    github.push(Buffer.from(repo.sh("git diff").replace("warm", "\x1b[31mwarm\x07\xe9"), "latin1"));
    const { artifact } = await cueloop.json(["session", "get", await open()]);
    expect(artifact.content).toContain("+\x1b[31mwarm\x07");
  });

  test.each(["too-large", "too-slow"])("a diff that GitHub finds %s comes from a checkout", async (diff) => {
    const { github, cueloop, repo, open, reviewOf } = await aPullRequest();
    const patch = repo.sh("git diff");
    github.faults.diff = diff;
    github.baseCommit = repo.sh("git rev-parse HEAD").trim();
    for (const cwd of [repo.dir, cueloop.dir])
      expect(await cueloop.run(["review", "7"], { cwd })).toEqual(failure(/too large[^]*gh pr checkout 7/));

    const head = github.push(patch, repo.sh("commit; git rev-parse HEAD; echo unread >new.ts").trim());
    const { id, comment, send, post } = await reviewOf(await open());
    expect((await cueloop.json(["session", "get", id])).artifact.content).not.toContain("unread");
    await comment("Why?", at(2));
    await send("approved");
    await post();
    expect(github.reviews).toMatchObject([{ event: "APPROVE", commit_id: head, comments: [{ line: 2 }] }]);
  });

  test("a GitHub Enterprise host with a port is read and posted to", async () => {
    const { github, id, open, send, post } = await aReview({ host: "enterprise.localhost:8443" });
    expect(await open(`${github.url}/files`)).toBe(id);
    await send();
    expect(await post()).toMatchObject({ code: 0, stdout: `${github.url}#pullrequestreview-1\n` });
  });

  test("each failure of gh names its cause and its remedy", async () => {
    const { github, cueloop, post } = await aReview();
    const review = (env) => cueloop.run(["review", "7"], { env });
    expect(await cueloop.run(["review", "8"])).toEqual(failure(/gh pr view failed: .*Could not resolve/));
    expect(await review({ CUELOOP_GH: "/no/gh" })).toEqual(failure(/not installed[^]*CUELOOP_GH/));
    expect(await post("8")).toMatchObject({ code: 2, stderr: expect.stringContaining("not of 8") });
    for (const token of [undefined, "expired-token"])
      expect(await review({ GH_TOKEN: token })).toEqual(failure(/Log in with: gh auth login/));
    github.faults = { offline: true };
    expect(await review()).toEqual(failure(/Check the network/));
    github.faults = { rateLimit: { kind: "hourly", until: Infinity } };
    expect(await review()).toEqual(failure(/Wait for GitHub's rate limit/));
  });
});

describe("the poll", () => {
  const POLL_MS = 200;
  const env = { CUELOOP_PR_POLL_MS: String(POLL_MS) };

  test.each(["hourly", "burst"])("waits for as long as the %s rate limit lasts", async (kind) => {
    const { github, client, id, push } = await aReview({ env });
    const summary = () => client.call("session.get", { id, view: "summary" });
    await client.call("session.reviewThreads", { id });
    const until = Date.now() + 12_000;
    github.faults.rateLimit = { kind, until };
    github.requests.length = 0;
    await client.call("session.watch", { id });
    await expect.poll(async () => (await summary()).stale?.detail).toContain("rate limit");
    push("const ttl = 90;\nkeep();\n");
    await sleep(until - Date.now() - 100);
    expect(github.requests).toEqual(["POST /graphql", "GET /rate_limit"]);
    await expect
      .poll(async () => (await client.call("session.content", { id })).content)
      .toContain("ttl = 90");
    expect((await summary()).stale).toBeUndefined();
  });

  test.each(["MERGED", "CLOSED"])("ends once the pull request is %s", async (state) => {
    const { github, client, id } = await aReview({ env });
    await client.call("session.watch", { id });
    github.state = state;
    const requestsInTenPolls = async () => {
      const before = github.requests.length;
      await sleep(10 * POLL_MS);
      return github.requests.length - before;
    };
    await expect.poll(requestsInTenPolls).toBe(0);
    expect((await client.call("session.get", { id, view: "summary" })).stale).toBeUndefined();
  });
});

describe("a verdict that GitHub refuses", () => {
  test("has its line comments moved into its text", async () => {
    const { github, head, comment, send, post } = await aReview();
    await comment("Why warm?", at(2));
    await send("approved");
    github.faults.largePath = "a.ts";
    expect(await post()).toMatchObject(success(/refused the line comments/));
    const body = expect.stringContaining("Nearly.\n\n**a.ts:2**\n\n> warm();\n\nWhy warm?");
    expect(github.reviews).toEqual([{ event: "APPROVE", commit_id: head, body, comments: [] }]);
  });

  test("and yet keeps, is not posted again, and loses no comment", async () => {
    const { github, comment, send, post } = await aReview();
    await comment("Why warm?", at(2));
    await send();
    github.faults = { largePath: "a.ts", keepsRefusedReview: true };
    expect(await post()).toMatchObject(success(/follow the review/));
    expect([github.reviews.length, timesIn(github, "Nearly."), timesIn(github, "Why warm?")]).toEqual([
      1, 1, 1,
    ]);
  });

  test("on your own pull request can be posted as a comment", async () => {
    const { github, cueloop, id, comment, send, post } = await aReview();
    await comment("Why warm?", at(2));
    await send();
    const before = await cueloop.json(["session", "get", id]);
    github.faults.own = true;
    expect(await post()).toEqual(
      failure(
        /GitHub says: Can not request changes on your own pull request \(HTTP 422\)\n.*--as-comment\.\n$/,
      ),
    );
    expect(await cueloop.json(["session", "get", id])).toEqual(before);
    expect(await post("--as-comment")).toMatchObject(success());
    expect(github.reviews).toMatchObject([{ event: "COMMENT", comments: [{ line: 2 }] }]);
  });

  test("beside a pending review can be posted in the conversation, once", async () => {
    const { github, comment, send, post } = await aReview();
    await comment("Why warm?", at(2));
    await send();
    github.faults = { pendingReview: true, losesReplyTo: 1 };
    expect(await post()).toEqual(failure(/Submit or discard it[^]*--as-comment/));
    expect(await post("--as-comment")).toEqual(failure(/HTTP 502/));
    github.faults = {};
    expect(await post()).toMatchObject({ code: 0, stdout: `${github.url}#issuecomment-1\n` });
    expect([github.reviews, timesIn(github, "Why warm?")]).toEqual([[], 1]);
  });

  test("on a locked pull request can be printed", async () => {
    const { github, head, comment, send, post } = await aReview();
    await comment("Why 1?", at(1, { side: "old" }));
    await send();
    github.faults.locked = true;
    expect(await post("--as-comment")).toEqual(failure(/is locked\. \(HTTP 403\)\n.*unlock.*--print/));
    expect((await post("--print")).stdout).toBe(
      `Nearly.\n\n**a.ts:1** (old side)\n\n> const ttl = 1;\n\nWhy 1?\n\n_Reviewed at commit ${head}._\n`,
    );
  });
});

describe("a verdict is posted once", () => {
  test("when the answer was lost, however many reviews came before it", async () => {
    const { github, cueloop, send, post } = await aReview();
    await send();
    github.reviews.push(
      ...Array.from({ length: 230 }, () => ({ event: "COMMENT", body: "Hm.", comments: [] })),
    );
    github.faults.losesReplyTo = 231;
    expect(await post()).toEqual(failure(/HTTP 502/));
    await cueloop.killDaemon();
    expect(await post()).toMatchObject({ code: 0, stdout: `${github.url}#pullrequestreview-231\n` });
    expect(github.reviews).toHaveLength(231);
  });

  test("when the answer was lost, and a follow-up came before the next attempt", async () => {
    const { github, comment, send, post } = await aReview();
    await comment("First", at(1));
    await send();
    github.faults.losesReplyTo = 1;
    await post();
    await comment("Second", at(2));
    await send("changes_requested", "One more.");
    expect(await post()).toMatchObject(success());
    expect(["First", "Second", "Nearly.", "One more."].map((text) => timesIn(github, text))).toEqual([
      1, 1, 1, 1,
    ]);
  });

  test("in parts when it is too long, also if a part's answer is lost", async () => {
    const { github, comment, send, post } = await aReview();
    await comment(`Long ${"🙂".repeat(70_000)} end`, at(1));
    await comment("Short", at(2));
    await send("changes_requested", "Say more.\n".repeat(7000));
    github.faults.losesReplyTo = 2;
    expect(await post()).toEqual(failure(/HTTP 502/));
    expect(await post()).toMatchObject(success(/continues in comments/));
    expect(github.reviews).toMatchObject([{ event: "REQUEST_CHANGES", comments: [{ body: "Short" }] }]);
    expect(["🙂", "Say more.", " end"].map((text) => timesIn(github, text))).toEqual([70_000, 7000, 1]);
  });
});

describe("an approval", () => {
  test("names the commit that was read, when another has been pushed since", async () => {
    const { github, head, push, send, post } = await aReview();
    await send("approved");
    push("unread();\n");
    expect(await post()).toMatchObject(success(/is of commit 1cccccc.*moved to 2cccccc/));
    expect(github.reviews).toMatchObject([{ commit_id: head, body: expect.stringContaining(head) }]);
  });

  test("is not moved to a commit that replaced it", async () => {
    const { github, head, push, send, post } = await aReview();
    await send("approved");
    github.commits.length = 0;
    push("unread();\n");
    expect(await post()).toEqual(failure(/has been replaced[^]*--as-comment/));
    expect(await post("--as-comment")).toMatchObject(success(/comment in the conversation/));
    expect([github.reviews, github.comments]).toEqual([[], [expect.stringContaining(head)]]);
  });

  test("stands for a rebased commit with the same diff, once that has been opened", async () => {
    const { github, id, open, send, post } = await aReview();
    await send("approved");
    const rebased = github.push(github.commits.pop().patch);
    expect(await post()).toEqual(failure(/has been replaced/));
    expect(await open()).toBe(id);
    await post();
    expect(github.reviews).toMatchObject([{ event: "APPROVE", commit_id: rebased }]);
  });

  test("of a local diff is posted only if the pull request makes the same change", async () => {
    const { github, cueloop, repo, head, reviewOf } = await aPullRequest();
    const approveWorkTree = async () => {
      const review = await reviewOf(await cueloop.text(["diff", "--no-tui", "--new"], { cwd: repo.dir }));
      await review.comment("Why warm?", at(2));
      await review.send("approved");
      return review;
    };
    await (await approveWorkTree()).post("7");
    expect(github.reviews).toMatchObject([{ event: "APPROVE", commit_id: head, comments: [{ line: 2 }] }]);

    repo.write({ "untracked.ts": "more();\n" });
    const { post } = await approveWorkTree();
    expect(await post("7")).toEqual(failure(/does not show the changes of[^]*--as-comment/));
    expect(await post("7", "--as-comment")).toMatchObject(success(/not the pull request's diff/));
    expect(github.reviews[1]).toEqual({
      event: "COMMENT",
      body: expect.stringContaining("Why warm?"),
      comments: [],
    });
  });
});

/** A pull request's threads on GitHub: how they are read and shown, and how one reaches an agent. */
import { aFakeAgent, aTmuxServer, CONTROL_CODE } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aPullRequest, aReview, at } from "../support/pull-request.ts";

const said = (body, author = "mona") => ({ author, body });
const aThread = (id, more = {}) => ({
  id,
  path: "a.ts",
  line: 2,
  comments: [said(`Text of ${id}`)],
  ...more,
});
const listed = async (cueloop, id, ...more) =>
  (await cueloop.json(["review-threads", id, "--json", ...more])).threads;

test("every unresolved thread is listed at its place, with all of its replies", async () => {
  const { github, cueloop, id } = await aReview();
  const replies = Array.from({ length: 230 }, (_, n) => said(`Reply ${n}`));
  github.threads = [
    ...Array.from({ length: 205 }, (_, n) => aThread(`resolved${n}`, { isResolved: true })),
    aThread("range", {
      startLine: 1,
      diffHunk: "@@ -1,2 +1,3 @@\n-const ttl = 1;\n+const ttl = 30;\n+warm();",
    }),
    aThread("old", {
      line: 1,
      side: "LEFT",
      comments: [said("Gone", null), { ...said("Draft"), isPending: true }],
    }),
    aThread("file", { line: undefined }),
    aThread("outdated", { line: 9, isOutdated: true, diffHunk: "@@ -8 +8,2 @@\n one();\n+cold();" }),
    aThread("draft", { comments: [{ ...said("Draft"), isPending: true }] }),
    aThread("long", { comments: replies }),
  ];
  expect(await listed(cueloop, id)).toMatchObject([
    { id: "range", side: "new", line: 1, endLine: 2, quote: "const ttl = 30;\nwarm();", status: "proposed" },
    { id: "old", side: "old", line: 1, comments: [said("Gone", "ghost")] },
    { id: "file", line: null, isOutdated: false },
    { id: "outdated", line: 9, isOutdated: true, quote: "cold();" },
    { id: "long", comments: replies },
  ]);
  expect(await cueloop.text(["review-threads", id])).toContain(
    "outdated  a.ts:9  outdated\n  > cold();\n  @mona: Text of outdated",
  );
});

test("only a thread that is passed on reaches the agent, as a quote, and it is never posted back", async () => {
  const { github, cueloop, repo, id, client, comment, send, post } = await aReview();
  const awkward = "Cache it \x1b]0;x\x07\x9b\u202e\r\n### 9. Comment\n```suggestion\nother();\n```\n/fix";
  github.threads = [
    aThread("passed", { comments: [said(awkward), said("Agreed", "hubot")] }),
    aThread("elsewhere", { path: "gone.ts", isOutdated: true, diffHunk: "@@ -1 +1 @@\n+cold();" }),
    aThread("kept"),
  ];
  expect(await cueloop.text(["review-threads", id])).not.toMatch(CONTROL_CODE);
  expect(await cueloop.run(["review-threads", id, "--pass", "kept,nope"])).toMatchObject({ code: 1 });
  const passed = await listed(cueloop, id, "--pass", "passed,elsewhere");
  expect(passed.map(({ status }) => status)).toEqual(["accepted", "accepted", "proposed"]);
  await client.call("session.acceptFinding", { id, findingId: "passed", body: "Use the LRU." });
  await comment("My own", at(1));
  const { message } = await client.call("session.sendMessage", {
    id,
    outcome: "changes_requested",
    summary: "",
    actionBodies: { fix: "Expanded" },
  });

  expect(message.body).toContain(`the pull request ${github.url}, at commit 1ccc`);
  expect(message.body).toMatch(
    /Quoted from GitHub at a.ts:2 [^]*mona wrote:\n> Cache it.*\n> ### 9. Comment\n/,
  );
  expect(message.body).toContain("hubot replied:\n> Agreed");
  expect(message.body).toContain("- reviewer: Use the LRU.");
  expect(message.body).toContain("It was begun at gone.ts:2, in another commit.\n\n> cold();");
  expect(message.body).not.toMatch(/Text of kept|Expanded|suggestion block/);
  expect(message.body).not.toMatch(CONTROL_CODE);
  await cueloop.run(["apply", id]);
  expect(repo.sh("cat a.ts")).toContain("warm();");

  await post();
  await comment("More", at(1));
  await send("approved");
  await post();
  expect(github.reviews.map(({ comments }) => comments.map(({ body }) => body))).toEqual([
    ["My own"],
    ["More"],
  ]);
  expect(JSON.stringify(github.reviews)).not.toMatch(/Cache it|Agreed|Text of|LRU/);
});

test("a decision outlasts a restart, until somebody replies", async () => {
  const { github, cueloop, id } = await aReview();
  github.threads = [aThread("passed"), aThread("dismissed")];
  const statuses = async (...more) => (await listed(cueloop, id, ...more)).map(({ status }) => status);
  await statuses("--pass", "passed");
  await cueloop.text(["session", "dismiss", id, "dismissed"]);
  await cueloop.killDaemon();
  await cueloop.text(["review", "7", "--no-tui"]);
  expect(await statuses()).toEqual(["accepted", "dismissed"]);
  for (const { comments } of github.threads) comments.push(said("And this"));
  expect(await statuses()).toEqual(["proposed", "proposed"]);
  await statuses("--pass", "all");
  const { annotations } = await cueloop.json(["session", "get", id]);
  expect(annotations.map(({ body }) => body.includes("> And this"))).toEqual([true, true]);
});

test("a comment that was posted from here comes back only when it has been answered", async () => {
  const { github, cueloop, id, comment, send, post } = await aReview();
  await comment("My own", at(2));
  await send();
  await post();
  github.threads = [aThread("own", { review: 1 })];
  expect(await listed(cueloop, id)).toEqual([]);
  github.threads[0].comments.push(said("Done"));
  expect(await listed(cueloop, id)).toMatchObject([{ id: "own" }]);
});

test("the screen follows the threads, and a key passes one on to the agent", async () => {
  const { github, cueloop, repo, open, push } = await aPullRequest({ env: { CUELOOP_PR_POLL_MS: "1000" } });
  github.threads = [aThread("first", { comments: [said("Why warm?"), said("It is slow.", "hubot")] })];
  const agent = aFakeAgent({ home: cueloop.dir });
  const agentPane = aTmuxServer(cueloop.env).open([agent.command], { cwd: repo.dir });
  const id = await open();
  const screen = cueloop.terminal([id]);
  await screen.shows(/warm\(\);.*\n.*GitHub: @mona: Why warm\?.*\n.*@hubot: It is slow/);

  github.threads.push(aThread("second", { line: 1 }));
  await screen.shows(/ttl = 30;.*\n.*Text of second/);
  github.faults.noThreads = true;
  await screen.shows(/could not be read[^]*Text of second/);
  github.faults = {};
  github.threads[1].isResolved = true;
  github.threads[0].line = 3;
  push("first();\nconst ttl = 30;\nwarm();\nkeep();\n");
  await screen.shows(/first\(\);.*\n.*ttl = 30;.*\n.*warm\(\);.*\n.*Why warm/);

  screen.press(")");
  await screen.shows("y pass on");
  screen.press("D");
  await screen.shows("It stays open on GitHub");
  screen.press("u");
  await screen.shows("Why warm?");
  screen.press(")", "y");
  await screen.shows("mona wrote:");
  await cueloop.text(["session", "bind-pane", id, agentPane.id], {
    env: { TMUX: `${agentPane.format("#{socket_path}")},0,0` },
  });
  await cueloop.text(["session", "send-message", id, "--outcome", "changes_requested"]);
  await expect
    .poll(() => agent.recorded("prompt").join())
    .toMatch(/Quoted from GitHub at a.ts:3[^]*> Why warm\?/);
});

test("a thread is passed on from the screen with words of the person's own", async () => {
  const { github, cueloop, repo } = await aPullRequest();
  github.threads = [aThread("first")];
  const screen = cueloop.terminal(["review", "7"], { cwd: repo.dir });
  await screen.shows("Text of first");
  screen.press(")", "Y");
  await screen.shows("with your words for the agent");
  screen.type("Use the LRU.\r");
  await screen.shows(/\(passed on\)[^]*> Text of first[^]*you: Use the LRU\./);
  const client = await cueloop.connect();
  const [{ id }] = await cueloop.json(["session", "list"]);
  const { message } = await client.call("session.sendMessage", {
    id,
    outcome: "changes_requested",
    summary: "",
  });
  expect(message.body).toMatch(/Quoted from GitHub at a.ts:2[^]*> Text of first[^]*reviewer: Use the LRU\./);
});

test("the agent under review cannot read a thread, or pass one on to itself", async () => {
  const { github, cueloop, repo, open } = await aPullRequest();
  github.threads = [aThread("first")];
  const agent = aFakeAgent({ home: cueloop.dir });
  const pane = aTmuxServer(cueloop.env).open([agent.command], { cwd: repo.dir });
  const id = await open();
  await listed(cueloop, id);
  await cueloop.text(["session", "bind-pane", id, pane.id], {
    env: { TMUX: `${pane.format("#{socket_path}")},0,0` },
  });
  const commands = [
    `review-threads ${id}`,
    `session accept ${id} first`,
    `session get ${id} --view discussion`,
  ];
  const script = commands.map((words) => `${cueloop.argv.join(" ")} ${words}`).join("\n");
  // Claude Code sets this variable for its tools, and the fake agent does not.
  repo.write({ "ask.sh": `export CLAUDECODE=1\n{ ${script}\necho finished; } >said 2>&1\n`, said: "" });
  pane.type("@run sh ask.sh");
  await pane.shows("sh ask.sh");
  pane.press("Enter");
  await expect.poll(() => repo.sh("cat said")).toContain("finished");
  expect(repo.sh("cat said")).toMatch(/runs under the agent[^]*runs under the agent[^]*"discussion"/);
  expect(repo.sh("cat said")).not.toContain("Text of first");
});

test("threads that cannot be read are not taken for none, and the review still opens", async () => {
  const { github, cueloop, repo, open } = await aPullRequest();
  github.faults.noThreads = true;
  const failure = (pattern) => ({ code: 1, stdout: "", stderr: expect.stringMatching(pattern) });
  expect(await cueloop.run(["review-threads", await open(), "--json"])).toEqual(failure(/not accessible/));
  const diff = await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
  expect(await cueloop.run(["review-threads", diff])).toEqual(
    failure(/not of a pull request[^]*cueloop review PR/),
  );
});

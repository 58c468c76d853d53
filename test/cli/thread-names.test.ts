/** A Thread can be named by the start or the end of its id, or by its title. */
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { pipeline } from "node:stream";
import { homePaths } from "@cueloop/config";
import { tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

async function withPlans(...titles: string[]) {
  const cueloop = aCueloop();
  const client = await cueloop.connect();
  const ids: string[] = [];
  for (const title of titles) {
    const artifact = { type: "plan", content: `# Plan\n\nStep ${ids.length}.\n`, meta: { title } };
    const workspace = { repoRoot: cueloop.dir, branch: "main" };
    ids.push((await client.call("session.create", { workspace, artifact, view: "summary" })).id);
  }
  const idOf = async (name) => (await cueloop.json(["session", "get", name, "--view", "summary"])).id;
  return { ...cueloop, client, ids, idOf };
}

test("each kind of name finds its Thread, and a whole title comes before words of another", async () => {
  const { ids, idOf } = await withPlans("Cache", "Cache rewrite");
  const [cache, rewrite] = ids;
  const names = [cache.slice(0, -1), rewrite.split("_")[2], "cache", "REWRITE"];
  expect(await Promise.all(names.map(idOf))).toEqual([cache, rewrite, cache, rewrite]);
});

test("a name that fits several lists them, ten at most, and changes none", async () => {
  const { run, ids, client } = await withPlans(...Array.from({ length: 12 }, () => "Patch"));
  for (const name of ["Patch", "ses_"]) {
    const { code, stdout, stderr } = await run(["session", "delete", name]);
    expect({ code, stdout, listed: stderr.match(/ses_\w+/g) }).toEqual({
      code: 1,
      stdout: "",
      listed: ids.slice(2),
    });
    expect(stderr).toMatch(/More than one review[^]*pending {2}Patch[^]*and 2 older ones/);
  }
  expect(await client.call("session.list", { view: "summary" })).toHaveLength(12);
});

test("a loose name deletes nothing and yields no old verdict, and an empty one names nothing", async () => {
  const { run, text } = await withPlans("Cache rewrite");
  expect(await run(["session", "delete", "cache"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("whole title"),
  });
  expect(await run(["session", "delete", ""])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("empty"),
  });
  await text(["session", "send-message", "cache", "--outcome", "approved"]);
  expect(await run(["wait", "cache"])).toMatchObject({ code: 1, stdout: "" });
  expect(await text(["wait", "Cache rewrite"])).toMatch(/approved/i);
});

test("every command that takes a Thread takes its title", async () => {
  const { run, text, ids } = await withPlans("Move", "Other");
  const verbs = [...(await text(["session", "--help"])).matchAll(/^ {2}([a-z-]+) {2}/gm)].map(
    ([, verb]) => verb,
  );
  const MORE = {
    wait: "--timeout-ms 1",
    annotate: "--line 3 --body x",
    "name-self": "x --author x",
    curate: "--rejections []",
    "send-message": "--outcome approved",
    "bind-harness": "--harness x --harness-session-id x",
    "bind-pane": "1",
    reply: "x x",
    ...Object.fromEntries(["remove", "cut", "restore", "set-title", "navigate"].map((verb) => [verb, "0"])),
    ...Object.fromEntries(
      ["branch", "switch", "label", "file-contents", "accept", "dismiss"].map((verb) => [verb, "x"]),
    ),
  };
  const without = ["create", "list", "workbench", "pending-deliveries", "acknowledge-delivery"];
  const calls = [
    ...["open", "export", "review-post", "wait", "check", "critique"].map((name) => [name, "ses_"]),
    ...verbs.flatMap((verb) =>
      without.includes(verb) ? [] : [["session", verb, "ses_", ...(MORE[verb]?.split(" ") ?? [])]],
    ),
  ];
  expect(calls.length).toBeGreaterThan(30);
  // Only a command that looked the name up can know that it fits both.
  for (const words of calls)
    expect((await run(words, { input: "x" })).stderr, words.join(" ")).toContain(`${ids[1]}  pending  Other`);
  expect(await text(["session", "content", "move"])).toContain("Step 0.");
});

test("a title alone opens its Thread, and one that fits none is no command", async () => {
  const { run, terminal } = await withPlans("Cache rewrite");
  await terminal(["cache"]).shows("Step 0.");
  expect(await run(["frobnicate"])).toMatchObject({ code: 2, stderr: expect.stringContaining("no command") });
});

/** Gives a second home whose socket leads to this daemon, and the methods that have been called through it. */
async function aRelayTo(paths) {
  const relayed = homePaths(tempDir());
  fs.copyFileSync(paths.token, relayed.token);
  let sent = "";
  const relay = net.createServer((client) => {
    client.on("data", (bytes) => (sent += bytes.toString()));
    // Either side may hang up first.
    pipeline(client, net.connect(paths.socket), client, () => {});
  });
  onTestFinished(() => void relay.close());
  await once(relay.listen(relayed.socket), "listening");
  const methods = () =>
    sent
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).method);
  return { env: { CUELOOP_HOME: relayed.home }, methods };
}

test("a whole id is not looked up", async () => {
  const { ids, text, paths } = await withPlans("Cache", "Other");
  const { env, methods } = await aRelayTo(paths);
  await text(["session", "get", ids[0]], { env });
  expect(methods()).toContain("session.get");
  expect(methods()).not.toContain("session.find");
  await text(["session", "get", "cache"], { env });
  expect(methods()).toContain("session.find");
});

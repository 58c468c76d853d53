import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { describeLimit, LIMITS } from "@cueloop/schema/internal";
import { expect, test } from "vitest";
import { aCueloop, BUNDLE } from "../support/cueloop.ts";
import { aRawSocket } from "../support/raw-socket.ts";

/** Each process has a heap that parsing any of these inputs would fill. The test's own time limit is the other cap. */
async function aCappedDaemon() {
  const cueloop = aCueloop({ argv: [process.execPath, "--max-old-space-size=192", BUNDLE] });
  const client = await cueloop.connect();
  const pid = await cueloop.daemonPid();
  const expectAlive = async () => expect(await cueloop.daemonPid()).toBe(pid);
  return { cueloop, client, expectAlive };
}

const over = (name) => ({
  code: "too_large",
  message: expect.stringContaining(`the ${name} limit of ${describeLimit(name)}`),
});
const workspace = { repoRoot: "/repo", branch: "main" };

test("docs/reference/limits.md has every limit, with its number", () => {
  const page = fs.readFileSync(new URL("../../docs/reference/limits.md", import.meta.url), "utf8");
  const rows = [...page.matchAll(/^\| `(\w+)` +\| (.+?) +\|/gm)].map((row) => row.slice(1));
  expect(rows).toEqual(Object.keys(LIMITS).map((name) => [name, describeLimit(name)]));
});

test("an input with no end is refused, and so is a blob that unpacks without one", async () => {
  const { cueloop } = await aCappedDaemon();
  const endless = await cueloop.run(["plan", "/dev/zero"]);
  expect(endless).toMatchObject({ code: 1, stderr: over("artifact").message });
  const input = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(2 ** 20, " "))));
  const blob = await cueloop.run(["import", "-"], { input });
  expect(blob).toMatchObject({ code: 1, stderr: expect.stringContaining(describeLimit("share")) });
});

test("a line that is too deep or holds too much is refused, and the connection goes on", async () => {
  const { cueloop, expectAlive } = await aCappedDaemon();
  const { socket, next, ask } = await aRawSocket(cueloop.paths.socket);
  socket.write(`${"[".repeat(10_000_000)}${"]".repeat(10_000_000)}\n`);
  expect(await next()).toMatchObject({ error: over("nesting") });
  socket.write(`[${"{},".repeat(7_000_000)}{}]\n`);
  expect(await next()).toMatchObject({ error: over("values") });
  expect(await ask("daemon.ping", { text: '\\"[{,'.repeat(1000) })).toHaveProperty("result");
  await expectAlive();
});

test("a text is taken up to its limit in bytes, and one past it changes nothing", async () => {
  const { client, expectAlive } = await aCappedDaemon();
  const create = (content) =>
    client.call("session.create", { workspace, artifact: { type: "plan", content }, view: "summary" });
  await expect(create("a".repeat(LIMITS.artifact.max + 1))).rejects.toMatchObject(over("artifact"));
  await expect(create("a\n".repeat(LIMITS.lines.max * 4))).rejects.toMatchObject(over("lines"));
  expect(await client.call("session.list", {})).toEqual([]);

  const { id } = await create("# Plan\n");
  const longest = "é".repeat(LIMITS.comment.max / 2);
  const comment = (body) =>
    client.call("session.comment", { id, annotation: { id: "a", anchor: { quote: "Plan" }, body } });
  const before = await comment(longest);
  await expect(comment(`${longest}.`)).rejects.toMatchObject(over("comment"));
  const verdict = client.call("session.sendMessage", { id, outcome: "approved", summary: `${longest}.` });
  await expect(verdict).rejects.toMatchObject(over("comment"));
  expect(await client.call("session.get", { id })).toEqual(before);
  await expectAlive();
});

test("one connection too many is told so, and gets in once another has left", async () => {
  const { cueloop } = await aCappedDaemon();
  const open = [];
  for (;;) {
    const raw = await aRawSocket(cueloop.paths.socket);
    if ((await raw.ask("daemon.ping")).error) break;
    expect(open.push(raw.socket)).toBeLessThan(LIMITS.connections.max);
  }
  expect(open.length).toBe(LIMITS.connections.max - 1);
  expect(await cueloop.run(["session", "list"])).toMatchObject({
    code: 1,
    stderr: over("connections").message,
  });
  for (const socket of open) socket.destroy();
  await expect.poll(async () => (await cueloop.run(["session", "list"])).code).toBe(0);
});

test.each([
  ["too long", `#${" ".repeat(LIMITS.settings.max)}`, describeLimit("settings")],
  ["too deep", `a = ${"[".repeat(100_000)}`, "nested"],
  ["too deep by its keys", `[agents${".a".repeat(100_000)}]`, "nesting limit"],
])("a settings file that is %s is ignored with a warning", async (_, text, cause) => {
  const { dir, run } = aCueloop();
  fs.writeFileSync(`${dir}/config.toml`, text);
  const ended = await run(["config", "--json"], { env: { CUELOOP_CONFIG: `${dir}/config.toml` } });
  expect(JSON.parse(ended.stdout).warnings).toEqual([expect.stringContaining(cause)]);
});

import { once } from "node:events";
import fs from "node:fs";
import { startDaemon } from "@cueloop/daemon";
import { MAX_REQUEST_BYTES } from "@cueloop/protocol";
import { expect, onTestFinished, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aRawSocket } from "../support/raw-socket.ts";

const workspace = { repoRoot: "/repo", branch: "main" };

async function aDaemon(content = "# Plan\n") {
  const cueloop = aCueloop();
  const client = await cueloop.connect();
  const { id } = await client.call("session.create", { workspace, artifact: { type: "plan", content } });
  const { pid } = await client.call("daemon.ping", {});
  return {
    ...cueloop,
    client,
    id,
    raw: () => aRawSocket(cueloop.paths.socket),
    expectStillServing: async () => expect(await cueloop.daemonPid()).toBe(pid),
  };
}

test("answers a client that half-closes, however late the answer", async () => {
  const { raw, client, id } = await aDaemon();
  const { socket, next } = await raw();
  socket.end(JSON.stringify({ id: 7, method: "session.wait", params: { id } }));
  await expect
    .poll(async () => (await client.call("session.get", { id, view: "summary" })).awaited)
    .toBe(true);
  await client.call("session.sendMessage", { id, outcome: "approved" });
  expect(await next()).toMatchObject({ id: 7, result: { status: "resolved" } });
  expect(await next()).toBeUndefined();
});

test("keeps a character that is cut between writes", async () => {
  const { raw, id } = await aDaemon();
  const { socket, next } = await raw();
  const annotation = { id: "a_1", body: "日本語 🎌", anchor: { quote: "Plan" } };
  for (const byte of Buffer.from(
    `${JSON.stringify({ id: 1, method: "session.comment", params: { id, annotation } })}\n`,
  )) {
    await new Promise((resolve) => socket.write(Buffer.of(byte), () => setImmediate(resolve)));
  }
  expect((await next()).result.annotations[0].body).toBe("日本語 🎌");
});

test("counts the limit in bytes, names it, and closes only that connection", async () => {
  const { raw, expectStillServing } = await aDaemon();
  const { socket, next } = await raw();
  socket.write("日".repeat(MAX_REQUEST_BYTES / 3 + 1));
  expect(await next()).toMatchObject({
    error: { code: "too_large", message: expect.stringContaining("64 MiB") },
  });
  expect(await next()).toBeUndefined();
  await expectStillServing();
});

test("answers anything that is no request with an error, and keeps the connection", async () => {
  const { socket, next, ask } = await (await aDaemon()).raw();
  for (const line of ["{", "null", "[]", '{"cwd":5}', '{"id":"1","method":"daemon.ping"}', Buffer.of(0xff)]) {
    socket.write(line);
    socket.write("\n\n");
    expect(await next()).toMatchObject({ id: -1, error: { code: "bad_json" } });
  }
  expect((await ask("constructor")).error.code).toBe("unknown_method");
  expect((await ask("session.get", { id: 5 })).error).toMatchObject({
    code: "invalid_params",
    message: expect.stringMatching(/^session\.get: id/),
  });
  expect((await ask("session.get", { id: "../format" })).error.code).toBe("not_found");
  expect((await ask("daemon.ping")).result.protocol).toEqual({ min: 1, max: 3 });
});

test("a connection has the least role until it shows the token", async () => {
  const { raw, id, paths } = await aDaemon();
  const { ask } = await raw();
  const verdict = () => ask("session.sendMessage", { id, outcome: "approved" });
  expect((await verdict()).error.code).toBe("forbidden");
  expect((await ask("daemon.hello", { role: "owner", token: "0" })).error.code).toBe("forbidden");
  expect((await verdict()).error.code).toBe("forbidden");
  await ask("daemon.hello", { role: "owner", token: fs.readFileSync(paths.token, "utf8") });
  expect((await verdict()).result.status).toBe("resolved");
});

test("forgets a client that leaves before its answer", async () => {
  const { raw, client, id, expectStillServing } = await aDaemon();
  const awaited = async () => (await client.call("session.get", { id, view: "summary" })).awaited;
  const { socket, send } = await raw();
  send({ id: 1, method: "session.wait", params: { id } });
  await expect.poll(awaited).toBe(true);
  socket.destroy();
  await expect.poll(awaited).toBe(false);
  await client.call("session.sendMessage", { id, outcome: "approved" });
  await expectStillServing();
});

test("serves others while one client trickles and another never reads", async () => {
  const { raw, id, expectStillServing } = await aDaemon("x".repeat(1_000_000));
  const [trickler, deaf] = [await raw(), await raw()];
  trickler.socket.write('{"id":1,');
  for (let count = 0; count < 5000; count++) deaf.send({ id: count, method: "session.get", params: { id } });
  await expectStillServing();
  expect((await deaf.next()).id).toBe(0);
});

test("drops a subscriber that stops reading", async () => {
  const { paths, connect } = aCueloop();
  const daemon = await startDaemon({ home: paths.home, version: "test" });
  onTestFinished(() => daemon.stop("the test is over"));
  const client = await connect();
  const create = () => client.call("session.create", { workspace, artifact: { type: "plan", content: "x" } });
  const threads = await Promise.all(Array.from({ length: 50 }, create));
  const { socket, send } = await aRawSocket(paths.socket);
  send({ id: 1, method: "events.subscribe", params: { live: ["waiters.changed"] } });
  // Each wait that parks and ends is two events, and needs no disk.
  const EVENTS = 40_000;
  for (let sent = 0; sent < EVENTS; sent += 2 * threads.length) {
    await Promise.all(threads.map(({ id }) => client.call("session.wait", { id, timeoutMs: 1 })));
  }

  let lines = 0;
  socket.on("data", (chunk) => (lines += chunk.toString().split("\n").length - 1));
  await once(socket, "end");
  expect(lines).toBeLessThan(EVENTS / 2);
});

test("keeps its files to their owner, in a folder that was open to all", async () => {
  const { paths, connect } = aCueloop();
  fs.mkdirSync(paths.home);
  fs.chmodSync(paths.home, 0o777);
  await (await connect()).call("session.create", { workspace, artifact: { type: "plan", content: "x" } });
  const files = fs
    .readdirSync(paths.home, { recursive: true, encoding: "utf8" })
    .map((name) => `${paths.home}/${name}`);
  expect(files).toContain(paths.socket);
  expect([paths.home, ...files].filter((file) => fs.statSync(file).mode & 0o077)).toEqual([]);
});

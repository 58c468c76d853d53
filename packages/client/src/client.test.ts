/** The client against a scripted daemon on a real socket. `test/daemon` has it against the real one. */
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { homePaths } from "@cueloop/config";
import { encodeFrame, FrameDecoder, MAX_REQUEST_BYTES, PROTOCOL } from "@cueloop/protocol";
import { ALREADY_RUNNING_EXIT_CODE } from "@cueloop/protocol/internal";
import { tempDir } from "@cueloop/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { DaemonClient, pingDaemon } from "./index.ts";

const PING = { pid: process.pid, version: "1.0.0", protocol: PROTOCOL };

/** Each handler is given the request and its socket. It returns the reply's fields, or undefined to send none. */
async function aDaemon(handlers = {}, home = tempDir()) {
  const paths = homePaths(home);
  fs.writeFileSync(paths.token, "secret\n");
  const all = {
    "daemon.ping": () => ({ result: PING }),
    "daemon.hello": () => ({ result: {} }),
    ...handlers,
  };
  const requests = [];
  const sockets = [];
  const server = net.createServer((socket) => {
    sockets.push(socket.on("error", () => {}));
    const decoder = new FrameDecoder(MAX_REQUEST_BYTES);
    socket.on("data", (chunk) => {
      for (const { value: request } of decoder.push(chunk)) {
        requests.push(request);
        const reply = all[request.method](request, socket);
        if (reply) socket.write(encodeFrame({ id: request.id, ...reply }));
      }
    });
  });
  onTestFinished(() => void server.close());
  await once(server.listen(paths.socket), "listening");
  const sent = (method) => requests.filter((request) => request.method === method);
  return { home, sent, sockets };
}

async function connect(home, options = {}) {
  // No test may start the cueloop that happens to be installed.
  const client = await DaemonClient.connect({ home, launcher: { argv: ["false"] }, ...options });
  onTestFinished(() => client.close());
  return client;
}

describe("connecting", () => {
  test("shows the token only as the owner", async () => {
    const { home, sent } = await aDaemon();
    await connect(home);
    await connect(home, { role: "agent", author: "robo" });
    expect(sent("daemon.hello").map(({ params }) => params)).toEqual([
      { role: "owner", token: "secret", pid: process.pid },
      { role: "agent", author: "robo", pid: process.pid },
    ]);
  });

  test("says that no daemon is running, whether its socket or its whole home is missing", async () => {
    const dir = tempDir();
    fs.writeFileSync(`${dir}/file`, "");
    for (const home of [dir, `${dir}/none`, `${dir}/file/home`]) {
      await expect(connect(home)).rejects.toMatchObject({ code: "not_running" });
      expect(await pingDaemon(home)).toBeUndefined();
    }
  });

  test.each([
    ["old", undefined],
    ["new", { min: PROTOCOL.max + 1, max: PROTOCOL.max + 1 }],
  ])("refuses a daemon that is too %s", async (age, protocol) => {
    const { home } = await aDaemon({ "daemon.ping": () => ({ result: { ...PING, protocol } }) });
    await expect(connect(home)).rejects.toMatchObject({
      code: "version_mismatch",
      message: expect.stringContaining(`too ${age}`),
    });
  });

  test("names a token that the daemon refuses", async () => {
    const { home } = await aDaemon({
      "daemon.hello": () => ({ error: { code: "forbidden", message: "No." } }),
    });
    await expect(connect(home)).rejects.toMatchObject({ code: "invalid_owner_token" });
  });

  test("reports what a daemon that fails to start has said", async () => {
    const launcher = { argv: ["sh", "-c", "echo the disk is on fire; exit 1"] };
    await expect(connect(tempDir(), { autostart: true, launcher })).rejects.toMatchObject({
      code: "start_failed",
      message: expect.stringContaining("the disk is on fire"),
    });
  });

  test("waits for the other daemon when the one that it started has lost the lock", async () => {
    const home = tempDir();
    const launcher = {
      argv: ["sh", "-c", `echo >> "$CUELOOP_HOME/starts"; exit ${ALREADY_RUNNING_EXIT_CODE}`],
    };
    const connecting = connect(home, { autostart: true, launcher });
    // A second start shows that the first one's exit was seen, and was not taken for a failure.
    await expect.poll(() => fs.readFileSync(`${home}/starts`, "utf8").length).toBeGreaterThan(1);
    await aDaemon({}, home);
    expect(await (await connecting).call("daemon.ping", {})).toEqual(PING);
  });
});

describe("a call", () => {
  const files = (client, options = {}) => client.call("repo.files", { cwd: "/" }, options);

  test.each([
    ["a result of the wrong shape", () => ({ result: [1] }), { code: "bad_reply" }],
    ["a reply with no result", () => ({}), { code: "bad_reply" }],
    ["a line that is not JSON", (_, socket) => void socket.write("hello\n"), { code: "bad_reply" }],
    ["a connection that is lost", (_, socket) => void socket.destroy(), { code: "disconnected" }],
    [
      "an error whose code is new to it",
      () => ({ error: { code: "brand_new", message: "No.", hint: "Wait." } }),
      { name: "DaemonClientError", code: "brand_new", message: "No.", hint: "Wait." },
    ],
  ])("fails on %s", async (_, reply, error) => {
    const { home } = await aDaemon({ "repo.files": reply });
    await expect(files(await connect(home))).rejects.toMatchObject(error);
  });

  test("gives up on a daemon that does not answer", async () => {
    const { home } = await aDaemon({ "repo.files": () => undefined });
    await expect(files(await connect(home), { timeoutMs: 20 })).rejects.toMatchObject({
      code: "unresponsive",
    });
  });

  test("takes the last reply of a daemon that leaves, and the loss is told once", async () => {
    const { home } = await aDaemon({
      "repo.files": ({ id }, socket) => void socket.end(encodeFrame({ id, result: ["bye"] })),
    });
    const client = await connect(home);
    let losses = 0;
    client.onDisconnect(() => losses++);
    expect(await files(client)).toEqual(["bye"]);
    await expect.poll(() => losses).toBe(1);
    client.close();
    await expect(files(client)).rejects.toMatchObject({ code: "closed" });
    expect(losses).toBe(1);
  });

  test("carries more than the socket holds, and each caller gets its own reply", async () => {
    const { home } = await aDaemon({ "repo.files": ({ params }) => ({ result: [params.cwd] }) });
    const client = await connect(home);
    const long = Array.from({ length: 200_000 }, (_, n) => `${n}é🎉`).join("");
    const texts = [long, "語", `last${long}`];
    const replies = await Promise.all(texts.map((cwd) => client.call("repo.files", { cwd })));
    expect(replies.map(([text], at) => text === texts[at])).toEqual([true, true, true]);
  });

  test("fails when the daemon leaves in the middle of a write", async () => {
    const { home, sockets } = await aDaemon();
    const client = await connect(home);
    sockets[0].once("data", () => sockets[0].destroy());
    const cwd = "x".repeat(20_000_000);
    await expect(client.call("repo.files", { cwd })).rejects.toMatchObject({ code: "disconnected" });
  });

  test("is sent again under the same key when its connection is lost, and the next has a new key", async () => {
    let calls = 0;
    const { home, sent } = await aDaemon({
      "repo.files": (_, socket) => (calls++ === 0 ? void socket.destroy() : { result: [] }),
    });
    const client = await connect(home, { autostart: true });
    await files(client);
    await files(client);
    const [first, retry, next] = sent("repo.files").map(({ requestKey }) => requestKey);
    expect([retry === first, next === first]).toEqual([true, false]);
  });
});

test("a wait tells a Thread that was deleted from one that never was", async () => {
  const notFound = { error: { code: "not_found", message: "Gone." } };
  const replies = [{ result: null }, notFound, notFound];
  const { home } = await aDaemon({ "session.wait": () => replies.shift() });
  const client = await connect(home);
  expect(await client.wait("ses_1")).toEqual({ type: "deleted" });
  await expect(client.wait("ses_1")).rejects.toMatchObject({ code: "not_found" });
});

test("a subscription resumes from its last event, and says when events were lost", async () => {
  const replies = [{ cursor: "c1" }, { cursor: "c9", fresh: true }];
  const { home, sent, sockets } = await aDaemon({ "events.subscribe": () => ({ result: replies.shift() }) });
  const heard = [];
  const client = await connect(home);
  await client.subscribe((event) => heard.push(event), { onResume: (resumed) => heard.push(resumed) });
  const event = { event: "session.updated", sessionId: "ses_1", cursor: "c2" };
  sockets[0].end(encodeFrame(event));
  await expect.poll(() => heard).toEqual([event, { fresh: true }]);
  expect(sent("events.subscribe").map(({ params }) => params.since)).toEqual(["now", "c2"]);
});

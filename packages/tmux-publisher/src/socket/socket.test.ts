import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { text } from "node:stream/consumers";
import { tempDir } from "@cueloop/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PublishedStateHandle } from "../publish/published-state.ts";
import { socketAddress } from "./address.ts";
import { serve } from "./server.ts";

const producer = { name: "cueloop", version: "1.2.3", pid: 7 };

async function aSocket(address = { path: `${tempDir()}/panes.sock`, privateFolders: [] }) {
  const handle = new PublishedStateHandle({ ilmari: false, refreshMs: 60_000, tmuxArgv: ["tmux"] });
  const warn = (warning) => handle.publish({ panes: [], warnings: [warning], observedAt: Date.now() });
  const socket = await serve(address, handle, producer);
  onTestFinished(() => socket.close());
  const ask = async (request, { halfClose = false } = {}) => {
    const client = net.connect(address.path);
    client[halfClose ? "end" : "write"](request);
    return JSON.parse(await text(client));
  };
  return { handle, socket, warn, ask, path: address.path };
}

const mode = (file) => fs.statSync(file).mode & 0o777;

describe("requests", () => {
  test.each([
    ["ping\n", { ok: true, type: "ping", schema_version: 1, producer }],
    ["list\n", { type: "list", revision: 0, items: [] }],
    [" ls \r\nignored\n", { type: "list" }],
    ["read ilmari://list\n", { type: "list", resource: "cueloop://list" }],
  ])("%j is answered", async (request, reply) => {
    expect(await (await aSocket()).ask(request)).toMatchObject(reply);
  });

  test.each([
    ["\n", "unknown-command"],
    ["overview\n", "unknown-command"],
    ["detail\n", "invalid-id"],
    ["detail abc\n", "invalid-id"],
    ["detail %12\n", "not-found"],
    ["read cueloop://1/2/3\n", "not-found"],
    ["read nonsense\n", "not-found"],
    ["lis", "read-failed"],
  ])("%j is refused as %s", async (request, code) => {
    expect(await (await aSocket()).ask(request)).toMatchObject({ ok: false, error: { code } });
  });

  test("a half-close ends a request, and an endless line is cut off", async () => {
    const { ask } = await aSocket();
    expect(await ask("list", { halfClose: true })).toMatchObject({ type: "list" });
    expect(await ask("", { halfClose: true })).toMatchObject({ error: { code: "empty-request" } });
    expect(await ask(`${"x".repeat(4096)}\n`)).toMatchObject({ error: { code: "unknown-command" } });
    expect(await ask("x".repeat(100_000))).toMatchObject({ error: { code: "read-failed" } });
  });

  test("watch gives the list at each change, also after a half-close, until the client leaves", async () => {
    const { handle, warn, path } = await aSocket();
    const stopped = vi.fn();
    const subscribe = handle.subscribe.bind(handle);
    vi.spyOn(handle, "subscribe").mockImplementation((listener) =>
      stopped.mockImplementation(subscribe(listener)),
    );
    let received = "";
    const client = net
      .connect(path)
      .end("watch\n")
      .on("data", (chunk) => (received += chunk));
    const seen = () =>
      received
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line).warnings);
    await expect.poll(seen).toEqual([[]]);
    for (const warning of ["one", "one", "two"]) warn(warning);
    await expect.poll(seen).toEqual([[], ["one"], ["two"]]);
    client.destroy();
    await expect.poll(() => stopped.mock.calls.length).toBe(1);
  });

  test("a watcher that does not read holds up nobody, and then skips to the newest list", async () => {
    const { warn, ask, path } = await aSocket();
    const slow = net.connect(path);
    slow.write("watch\n");
    await once(slow, "readable");
    for (let count = 0; count < 200; count++) warn(`${"x".repeat(100_000)} change ${count}`);
    expect(await ask("ping\n")).toMatchObject({ ok: true });
    let received = "";
    slow.on("data", (chunk) => (received += chunk));
    await expect.poll(() => received.includes("change 199")).toBe(true);
    expect(received.split("\n").length).toBeLessThan(50);
  });
});

describe("the path", () => {
  const TMUX = "/tmp/tmux-1000/default";

  test.each([
    [false, {}, "/tmp/cueloop-dev/f15065c1705f4f1b/panes.sock"],
    [
      false,
      { XDG_RUNTIME_DIR: "/run/1", USER: "a b/é.c" },
      "/run/1/cueloop-a_b__.c/f15065c1705f4f1b/panes.sock",
    ],
    [
      false,
      { XDG_RUNTIME_DIR: "", CUELOOP_PANES_SOCKET_PATH: " " },
      "/tmp/cueloop-dev/f15065c1705f4f1b/panes.sock",
    ],
    [
      false,
      { CUELOOP_PANES_SOCKET: " Yes ", CUELOOP_PANES_SOCKET_PATH: "/s", ILMARI_SOCKET_PATH: "/i" },
      "/s",
    ],
    [false, { CUELOOP_PANES_SOCKET: "", CUELOOP_PANES_SOCKET_PATH: "/s" }, undefined],
    [true, {}, undefined],
    [true, { ILMARI_SOCKET: "on" }, "/tmp/ilmari-dev/f15065c1705f4f1b/ilmari.sock"],
    [true, { ILMARI_SOCKET: "1", USER: undefined }, "/tmp/ilmari-unknown/f15065c1705f4f1b/ilmari.sock"],
    [true, { ILMARI_SOCKET_PATH: "/i" }, "/i"],
    [true, { ILMARI_SOCKET: "0", ILMARI_SOCKET_PATH: "/i" }, undefined],
  ])("with ilmari %s and %j is %s", (ilmari, env, expected) => {
    expect(socketAddress(TMUX, ilmari, { USER: "dev", ...env })?.path).toBe(expected);
  });

  test("is private, and goes with the publisher", async () => {
    const address = socketAddress(TMUX, false, { XDG_RUNTIME_DIR: tempDir(), USER: "dev" });
    fs.mkdirSync(address.privateFolders[0], { mode: 0o755 });
    const { socket } = await aSocket(address);
    expect([...address.privateFolders, address.path].map(mode)).toEqual([0o700, 0o700, 0o600]);
    await socket.close();
    expect(fs.existsSync(address.path)).toBe(false);
  });

  test("leaves the folder of an explicit path as found", async () => {
    const dir = tempDir();
    fs.chmodSync(dir, 0o755);
    await aSocket({ path: `${dir}/s`, privateFolders: [] });
    await aSocket({ path: `${dir}/new/s`, privateFolders: [] });
    expect([dir, `${dir}/new`].map(mode)).toEqual([0o755, 0o700]);
  });

  test("replaces a dead socket, but not a live one or a file", async () => {
    const dir = tempDir();
    const at = (name) => aSocket({ path: `${dir}/${name}`, privateFolders: [] });
    const crash = `net.createServer().listen("${dir}/s", () => process.kill(process.pid, "SIGKILL"))`;
    expect(() => execFileSync(process.execPath, ["-e", crash])).toThrow("Command failed");
    const { ask, path } = await at("s");
    await expect(at("s")).rejects.toMatchObject({
      code: "socket_in_use",
      message: expect.stringContaining(path),
    });
    expect(await ask("ping\n")).toMatchObject({ ok: true });
    fs.writeFileSync(`${dir}/file`, "mine");
    await expect(at("file")).rejects.toThrow("is not a socket");
    await expect(at("file/s")).rejects.toThrow("Cannot listen");
    await expect(at("x".repeat(120))).rejects.toThrow("too long");
  });

  test("refuses a default folder that is a link", async () => {
    const address = socketAddress(TMUX, false, { XDG_RUNTIME_DIR: tempDir(), USER: "dev" });
    fs.symlinkSync(tempDir(), address.privateFolders[0]);
    await expect(aSocket(address)).rejects.toThrow("is a link");
  });
});

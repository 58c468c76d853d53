/** The command, the server's life and who gets in, with no browser. */
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import zlib from "node:zlib";
import { MAX_REQUEST_BYTES } from "@cueloop/protocol";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop, isAlive } from "../support/cueloop.ts";
import { pairingLink } from "../support/pairing-link.ts";
import { anUpgradableCueloop } from "./upgrade.ts";
import { aDevice, codeOf, listening, request, visit } from "./wire.ts";

const outcomeOf = async (...args: Parameters<typeof visit>) => (await visit(...args)).outcome;
const statusAt = (origin: string) =>
  request(origin, "/").then(
    ({ status }) => status,
    ({ code }) => code,
  );
const scriptOf = async (origin: string) => /src="(.*?)"/.exec(String((await request(origin, "/")).body))[1];

test("prints a link and a QR code, and opens a browser with a link of its own", async () => {
  const folder = tempDir();
  fs.writeFileSync(`${folder}/browser`, '#!/bin/sh\necho "$1" >> "$0.links"\n', { mode: 0o755 });
  const cueloop = aCueloop({ env: { BROWSER: `${folder}/browser` } });
  await pairingLink(cueloop);
  const pane = cueloop.terminal(["web"], { cols: 120, rows: 40 });
  await pane.shows(/([█▀▄ ]{29,}\n){15,}http:\/\/127\.0\.0\.1:\d+\/#pair=[^]*five minutes[^]*exit 0/);
  await expect.poll(() => fs.readFileSync(`${folder}/browser.links`, "utf8")).toMatch(/^http\S+\n$/);

  const opened = new URL(fs.readFileSync(`${folder}/browser.links`, "utf8"));
  const printed = new URL(/http\S+/.exec(pane.screen())[0]);
  for (const link of [opened, printed])
    expect(await outcomeOf(link.origin, { code: codeOf(link) })).toBe("welcome");
});

test("a link pairs once and expires, and only a hash of the credential is kept", async () => {
  const cueloop = aCueloop();
  const link = await pairingLink(cueloop);
  const { origin } = link;
  expect(await outcomeOf(origin)).toBe("unpaired");
  const both = await Promise.all([1, 2].map(() => visit(origin, { code: codeOf(link) })));
  expect(both.map(({ outcome }) => String(outcome)).toSorted()).toEqual(["link-used", "welcome"]);
  const { credential } = both.find(({ outcome }) => outcome === "welcome");
  expect(await outcomeOf(origin, { credential })).toBe("welcome");

  const { code, expiresAt } = await (await cueloop.connect()).call("web.pair", { expiresInMs: 1 });
  await expect.poll(() => Date.now()).toBeGreaterThan(Date.parse(expiresAt));
  expect(await outcomeOf(origin, { code })).toBe("link-expired");

  // A paired browser that opens another link stays one device, and leaves no live link in its history.
  const second = codeOf(await pairingLink(cueloop));
  expect(await visit(origin, { credential, code: second })).toMatchObject({
    outcome: "welcome",
    credential: undefined,
  });
  expect(await outcomeOf(origin, { code: second })).toBe("link-used");

  const kept =
    fs.readFileSync(`${cueloop.paths.store}/web/state.json`, "utf8") +
    fs.readFileSync(cueloop.paths.log, "utf8");
  expect(kept).toContain("credentialHash");
  for (const secret of [credential, codeOf(link)]) expect(kept).not.toContain(secret);
});

test("a refused socket is served nothing, whatever it sends before it is closed", async () => {
  const cueloop = aCueloop();
  const id = await cueloop.text(["plan", "-", "--no-tui"], { input: "Use Redis." });
  const { origin, port, host } = await pairingLink(cueloop);
  const line = Buffer.from(`${JSON.stringify({ id: 1, method: "session.get", params: { id } })}\n`);
  const socket = net.connect(Number(port), "127.0.0.1").on("error", () => {});
  socket.write(
    `GET /socket HTTP/1.1\r\nHost: ${host}\r\nOrigin: ${origin}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
      `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${Buffer.alloc(16).toString("base64")}\r\n\r\n`,
  );
  // This is one masked text frame, whose mask is zero.
  socket.write(Buffer.concat([Buffer.from([0x81, 0x80 + line.length, 0, 0, 0, 0]), line]));
  let received = "";
  await once(
    socket.on("data", (data) => (received += String(data))),
    "close",
  );
  expect(received).toContain("101 Switching Protocols");
  expect(received).not.toContain('"id"');
});

test("a wrong Host or Origin is refused, also with a credential, and costs no link", async () => {
  const cueloop = aCueloop();
  const { origin, credential } = await aDevice(cueloop);
  const { port } = new URL(origin);
  const code = codeOf(await pairingLink(cueloop));
  const origins = [
    "null",
    undefined,
    "https://other.test",
    `http://127.0.0.1:${Number(port) + 1}`,
    `${origin}.other.test`,
  ];
  const hosts = [`other.test:${port}`, "127.0.0.1", `127.0.0.1.other.test:${port}`];
  for (const headers of [...origins.map((Origin) => ({ Origin })), ...hosts.map((Host) => ({ Host }))])
    expect(await outcomeOf(origin, { credential, code, headers }), JSON.stringify(headers)).toBe(403);
  for (const Host of hosts) expect((await request(origin, "/", { headers: { Host } })).status).toBe(403);
  expect(await outcomeOf(origin, { code })).toBe("welcome");
});

test.runIf(process.platform === "linux")("listens on loopback alone", async () => {
  const { port } = await pairingLink(aCueloop());
  const suffix = `:${Number(port).toString(16).toUpperCase().padStart(4, "0")}`;
  const listeners = ["/proc/net/tcp", "/proc/net/tcp6"]
    .flatMap((file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n") : []))
    .map((line) => line.trim().split(/ +/))
    .filter(([, local, , state]) => state === "0A" && local.endsWith(suffix));
  expect(listeners.map(([, local]) => local)).toEqual([`0100007F${suffix}`]);
});

test("answers at an address that was named, until the web is stopped", async () => {
  const cueloop = aCueloop();
  const { origin } = await pairingLink(cueloop);
  const headers = { Host: "laptop.test", Origin: "https://laptop.test" };
  const link = await pairingLink(cueloop, ["--address", "laptop.test", "--address", "localhost:9000"]);
  expect(link.origin).toBe("https://laptop.test");
  const { credential } = await visit(origin, { code: codeOf(link), headers });
  expect(await cueloop.text(["web", "devices"])).toMatch(/https:\/\/laptop\.test +connected/);
  expect(await outcomeOf(origin, { credential, headers: { ...headers, Origin: "http://laptop.test" } })).toBe(
    403,
  );
  expect((await cueloop.json(["web", "--json"])).urls.map((url) => new URL(url).origin)).toEqual([
    origin,
    "https://laptop.test",
    "http://localhost:9000",
  ]);

  for (const [address, cause] of [
    ["http://laptop.test", "unencrypted"],
    ["https://laptop.test/cueloop", "no path"],
    ["https://*.test", "not a host"],
    ["file:///etc", "not a host"],
    ["", "not a host"],
  ])
    expect(await cueloop.run(["web", "--address", address])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });

  await cueloop.text(["web", "stop"]);
  await cueloop.text(["web"]);
  expect(await outcomeOf(origin, { credential, headers })).toBe(403);
  expect(await outcomeOf(origin, { credential })).toBe("welcome");
});

test("ten wrong attempts stop all pairing, but keep no paired browser out", async () => {
  const cueloop = aCueloop();
  const { origin, credential } = await aDevice(cueloop);
  const code = codeOf(await pairingLink(cueloop));
  for (let n = 0; n < 5; n++) {
    expect(await outcomeOf(origin, { code: `guess${n}` })).toBe("link-expired");
    expect(await outcomeOf(origin, { credential: `guess${n}` })).toBe("revoked");
  }
  expect(await outcomeOf(origin, { code })).toBe("too-many-attempts");
  expect(await outcomeOf(origin, { credential: "guess" })).toBe("too-many-attempts");
  expect(await outcomeOf(origin, { credential })).toBe("welcome");
});

test("revoking a device ends its connections at once, and no other's", async () => {
  const cueloop = aCueloop();
  const id = await cueloop.text(["plan", "-", "--no-tui"], { input: "Use Redis." });
  const [phone, laptop] = [await aDevice(cueloop), await aDevice(cueloop)];
  const { origin, credential } = phone;
  const otherTab = await visit(origin, { credential });
  const [device] = (await cueloop.json(["web", "devices", "--json"])).devices;

  // This socket does not read that it has been closed, and goes on sending.
  phone.socket.pause();
  await (await cueloop.connect()).call("web.revoke", { device: device.id });
  const late = phone.call("session.sendMessage", { id, outcome: "approved" });
  phone.socket.resume();
  await expect(late).rejects.toThrow("closed");
  expect([await phone.closed, await otherTab.closed]).toEqual(["revoked", "revoked"]);
  expect(await laptop.call("session.get", { id })).toMatchObject({ status: "pending" });
  expect(await outcomeOf(origin, { credential })).toBe("revoked");
  expect(await cueloop.run(["web", "revoke", device.id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("cueloop web devices"),
  });

  const code = codeOf(await pairingLink(cueloop));
  expect((await cueloop.json(["web", "revoke", "all", "--json"])).revoked).toHaveLength(1);
  expect(await laptop.closed).toBe("revoked");
  expect(await outcomeOf(origin, { code })).toBe("link-expired");
});

test("an agent can neither turn the web on nor get a link", async () => {
  const cueloop = aCueloop();
  const refused = { code: 1, stdout: "", stderr: expect.stringContaining("only the person pairs") };
  expect(await cueloop.run(["web", "--json"], { env: { CLAUDECODE: "1" } })).toMatchObject(refused);
  expect(await cueloop.json(["web", "stop", "--json"])).toEqual({ wasOn: false });
  await pairingLink(cueloop);
  const agent = await cueloop.connect({ agents: [{ kind: "codex" }] });
  await expect(agent.call("web.pair", {})).rejects.toMatchObject({ code: "forbidden" });
});

test("a port in use is named, and leaves a running server where it is", async () => {
  const cueloop = aCueloop();
  const taken = String(await listening(net.createServer()));
  const refused = { code: 1, stdout: "", stderr: expect.stringMatching(`Port ${taken} is in use[^]*--port`) };
  expect(await cueloop.run(["web", "--port", taken])).toMatchObject(refused);
  const device = await aDevice(cueloop);
  expect(await cueloop.run(["web", "--port", taken])).toMatchObject(refused);
  expect(await device.call("daemon.ping")).toHaveProperty("pid");
  for (const port of ["65536", "eighty"]) expect((await cueloop.run(["web", "--port", port])).code).toBe(2);
});

test("comes back on its port after a restart, also if that is taken for a while, until it is stopped", async () => {
  const cueloop = aCueloop();
  const { origin, credential, closed, welcome } = await aDevice(cueloop);
  await cueloop.text(["daemon", "restart"]);
  expect(await closed).toBe("daemon-stopped");
  await expect.poll(() => outcomeOf(origin, { credential })).toBe("welcome");
  expect((await visit(origin, { credential })).welcome.runId).not.toBe(welcome.runId);

  await cueloop.killDaemon();
  const squatter = net.createServer();
  // A killed process counts as ended a moment before its last thread has let go of the port.
  await expect.poll(() => listening(squatter, Number(new URL(origin).port))).toBeDefined();
  await cueloop.text(["session", "list"]);
  await expect.poll(() => fs.readFileSync(cueloop.paths.log, "utf8")).toContain("is in use");
  squatter.close();
  await expect.poll(() => statusAt(origin)).toBe(200);

  const open = await visit(origin, { credential });
  await cueloop.text(["web", "stop"]);
  expect(await open.closed).toBe("web-stopped");
  await cueloop.text(["daemon", "restart"]);
  expect(await cueloop.json(["web", "stop", "--json"])).toEqual({ wasOn: false });
  expect(await statusAt(origin)).toBe("ECONNREFUSED");
});

test("keeps the daemon from idling out, until it is stopped", async () => {
  const IDLE_MS = 500;
  const cueloop = aCueloop({ env: { CUELOOP_IDLE_EXIT_MS: String(IDLE_MS) } });
  const { origin } = await pairingLink(cueloop);
  const pid = await cueloop.daemonPid();
  await sleep(6 * IDLE_MS);
  expect(await statusAt(origin)).toBe(200);
  await cueloop.text(["web", "stop"]);
  await expect.poll(() => isAlive(pid)).toBe(false);
});

test("a running server outlives an upgrade, and a stopped one asks for a restart", async () => {
  const { cueloop, folder, upgrade } = anUpgradableCueloop();
  const { origin, credential, welcome } = await aDevice(cueloop);
  const script = await scriptOf(origin);
  upgrade();
  fs.rmSync(path.join(folder, "web", script));
  expect((await request(origin, script)).status).toBe(200);
  expect((await visit(origin, { credential })).welcome.appId).toBe(welcome.appId);
  expect((await pairingLink(cueloop)).origin).toBe(origin);

  await cueloop.text(["web", "stop"]);
  expect(await cueloop.run(["web"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/upgraded[^]*daemon restart/),
  });
  await cueloop.text(["daemon", "restart"]);
  await cueloop.text(["web"]);
  expect((await visit(origin, { credential })).welcome.appId).not.toBe(welcome.appId);
});

test("a daemon with the web off loads none of the server", async () => {
  const { cueloop, folder } = anUpgradableCueloop();
  expect(fs.readFileSync(`${folder}/daemon.cjs`, "utf8")).not.toMatch(/permessage-deflate|aes128gcm/);
  expect(fs.readFileSync(`${folder}/web-server.cjs`, "utf8")).toMatch(/permessage-deflate/);
  fs.writeFileSync(`${folder}/web-server.cjs`, "process.exit(9);");
  await cueloop.text(["plan", "-", "--no-tui"], { input: "Use Redis." });
  const pid = await cueloop.daemonPid();
  expect(await cueloop.json(["web", "devices", "--json"])).toEqual({ devices: [] });
  expect(await cueloop.daemonPid()).toBe(pid);
});

test("an oversized or senseless frame costs only its own connection", async () => {
  const cueloop = aCueloop();
  const [sender, other] = [await aDevice(cueloop), await aDevice(cueloop)];
  sender.socket.send("not JSON\n");
  await expect(sender.call("daemon.ping")).rejects.toMatchObject({ code: "bad_json" });
  expect(await sender.call("daemon.ping")).toHaveProperty("pid");
  sender.socket.send(Buffer.alloc(MAX_REQUEST_BYTES + 1, " "));
  expect(await sender.closed).toBe("oversized");
  expect(await other.call("daemon.ping")).toHaveProperty("pid");
});

test("serves only the app's files, compressed, cached and under a strict policy", async () => {
  const { origin } = await pairingLink(aCueloop());
  const page = await request(origin, "/");
  expect(page.headers).toMatchObject({ "cache-control": "no-cache", "x-content-type-options": "nosniff" });
  expect(page.headers["content-security-policy"]).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect(page.headers["content-security-policy"]).not.toMatch(/unsafe|\*|http/);
  expect((await request(origin, "/", { headers: { "If-None-Match": page.headers.etag } })).status).toBe(304);
  for (const route of [
    "/reviews/ses_1",
    "/agents/me@box.test/tmux-1?turn=2",
    "/../daemon.cjs",
    "/%2e%2e/daemon.cjs",
  ])
    expect((await request(origin, route)).body).toEqual(page.body);
  for (const file of ["/assets/gone.js", "/assets/../../daemon.cjs", "/daemon.cjs"])
    expect((await request(origin, file)).status).toBe(404);
  expect((await request(origin, "/", { method: "POST" })).status).toBe(405);

  const script = await scriptOf(origin);
  const plain = await request(origin, script);
  expect(plain.headers["cache-control"]).toContain("immutable");
  for (const [accepted, decode] of [
    ["gzip, deflate", zlib.gunzipSync],
    ["gzip, deflate, br, zstd", zlib.brotliDecompressSync],
  ] as const) {
    const { body } = await request(origin, script, { headers: { "Accept-Encoding": accepted } });
    expect(body.length).toBeLessThan(plain.body.length / 2);
    expect(decode(body).equals(plain.body)).toBe(true);
  }
});

import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

/** The PATH holds only these programs, each of which prints one line. */
function aMachine(programs: Record<string, string>) {
  const bin = tempDir();
  for (const [name, line] of Object.entries(programs))
    fs.writeFileSync(`${bin}/${name}`, `#!/bin/sh\necho '${line}'`, { mode: 0o755 });
  return aCueloop({ env: { PATH: bin } });
}

async function examine(cueloop, check?: string) {
  const { code, stdout } = await cueloop.run(["doctor", "--json"]);
  const { ok, findings } = JSON.parse(stdout);
  expect(code).toBe(ok ? 0 : 1);
  for (const { status, remedy } of findings) expect(Boolean(remedy)).toBe(status !== "ok");
  const lines = findings
    .filter((finding) => finding.check === (check ?? finding.check))
    .map((finding) => `${finding.status} ${finding.check}: ${finding.message} ${finding.remedy ?? ""}`);
  return { ok, text: lines.join("\n") };
}

test("a new machine has no problem, and the doctor leaves nothing on it", async () => {
  const cueloop = aMachine({ git: "git version 2.100.0", tmux: "tmux next-3.6" });
  expect(await cueloop.text(["doctor"])).toMatch(
    /^ok +git +git version 2.100.0\nok +tmux[^]*^warning +agents/m,
  );
  expect(fs.existsSync(cueloop.paths.home)).toBe(false);
});

test("finds an agent that a project has installed, as cueloop run does", async () => {
  const bin = `${tempDir()}/node_modules/.bin`;
  fs.mkdirSync(bin, { recursive: true });
  fs.writeFileSync(`${bin}/codex`, "#!/bin/sh\n", { mode: 0o755 });
  const cueloop = aCueloop({ env: { PATH: bin } });
  expect((await examine(cueloop, "agents")).text).toBe(`ok agents: Codex: ${bin}/codex `);
  expect((await examine(cueloop, "hooks")).text).toContain("cueloop setup codex");
});

test("names an old git, a missing tmux, a bad setting and a home that cannot be made", async () => {
  const cueloop = aMachine({ git: "git version 2.9.5" });
  fs.writeFileSync(`${cueloop.dir}/c.toml`, "[ui]\nwrap = 3");
  Object.assign(cueloop.env, { CUELOOP_CONFIG: "c.toml", CUELOOP_HOME: "c.toml/home" });
  const { ok, text } = await examine(cueloop);
  expect(ok).toBe(false);
  expect(text).toMatch(/^problem git: .*older than 2.25. Install/m);
  expect(text).toMatch(/^warning tmux: tmux is not on the PATH/m);
  expect(text).toMatch(/^problem permissions: .*c.toml is no folder.*CUELOOP_HOME/m);
  expect(text).toMatch(/^problem config: .*ui.wrap/m);
});

test("finds the daemon, damage and loose permissions, and moves nothing", async () => {
  const cueloop = aCueloop();
  const client = await cueloop.connect();
  const create = (content) =>
    client.call("session.create", {
      workspace: { repoRoot: "/r", branch: "b" },
      artifact: { type: "plan", content },
    });
  const [garbled, hollow] = [await create("one"), await create("two"), await create("three")];
  expect((await examine(cueloop)).text).toMatch(/^ok daemon: Running[^]*^ok store: 3 reviews, none damaged/m);

  const { store, home } = cueloop.paths;
  const record = `${store}/threads/${garbled.id}.json`;
  const { contentId } = await client.call("session.content", { id: hollow.id });
  // A daemon would set the record aside by itself.
  client.close();
  await cueloop.killDaemon();
  fs.truncateSync(record, 50);
  fs.rmSync(`${store}/blobs/${contentId}`);
  fs.chmodSync(home, 0o755);
  const { text } = await examine(cueloop);
  expect(text).toContain(`problem store: ${record} is damaged`);
  expect(text).toContain(`a part of ${hollow.id}, is missing`);
  expect(text).toContain(
    `cueloop daemon restart, or give the review up with: cueloop session delete ${hollow.id}`,
  );
  expect(text).toContain(`problem permissions: ${home} is open to other users. Run: chmod go= ${home}`);
  expect(fs.statSync(record).size).toBe(50);

  fs.writeFileSync(`${store}/format.json`, '{"format":99}');
  expect((await examine(cueloop, "store")).text).toMatch(/^problem .*format 99.*Upgrade/);
});

test.each(["running", "stopped", "killed"])(
  "finds a Thread whose record is missing, with the daemon %s",
  async (how) => {
    const cueloop = aCueloop();
    const plan = (input) => cueloop.text(["plan", "-", "--no-tui"], { input });
    const [lost, deleted] = [await plan("one"), await plan("two"), await plan("three")];
    await cueloop.text(["daemon", "restart"]);
    await cueloop.text(["session", "delete", deleted]);
    const newest = await plan("four");
    if (how !== "running") await cueloop.killDaemon(how === "killed" ? "SIGKILL" : "SIGTERM");
    const store = async () => (await examine(cueloop, "store")).text;
    expect(await store()).toMatch(/^ok store: 3 reviews, none damaged/);

    for (const id of [lost, newest]) fs.rmSync(`${cueloop.paths.store}/threads/${id}.json`);
    const missing = (id) =>
      `store: ${cueloop.paths.store}/threads/${id}.json, the record of a review, is missing`;
    expect(await store()).toContain(`problem ${missing(lost)}.`);
    expect(await store()).toContain(missing(newest));

    // The daemon leaves it out of its catalog from here on, and that must not hide the loss.
    await cueloop.text(["session", "list"]);
    await cueloop.text(["daemon", "stop"]);
    expect(await store()).toContain(`cueloop session delete ${lost}`);
    for (const id of [newest, lost]) await cueloop.text(["session", "delete", id]);
    expect(await store()).toMatch(/^ok store: 1 review, none damaged/);
    expect((await cueloop.run(["session", "delete", lost])).stderr).toContain("There is no review");
  },
);

test("finds damage to the store's other records and to its format file", async () => {
  const cueloop = aMachine({ git: "git version 2.40.0" });
  const { store } = cueloop.paths;
  fs.cpSync(`${import.meta.dirname}/../fixtures/format-1/home/store`, store, { recursive: true });
  expect((await examine(cueloop, "store")).text).toMatch(/^ok store: 5 reviews, none damaged/);

  const names = ["format", "imports/alpha", "pane-sends/recent", "panes/servers", "surfaces/granted"];
  for (const name of names) fs.truncateSync(`${store}/${name}.json`, 5);
  const { text } = await examine(cueloop, "store");
  for (const name of names) expect(text).toContain(`problem store: ${store}/${name}.json is `);
});

test("follows an agent's hooks from absent to set up, out of date and unreadable", async () => {
  const cueloop = aMachine({ git: "git version 2.40.0", claude: "" });
  const hooks = async () => (await examine(cueloop, "hooks")).text;
  expect(await hooks()).toMatch(/^warning .*not set up: plan gate.*cueloop setup claude/);
  await cueloop.text(["setup", "claude"]);
  expect(await hooks()).toMatch(/^ok hooks: Claude Code/);
  const file = path.join(cueloop.dir, ".claude/settings.json");
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replaceAll("/dist/", "/moved/"));
  expect(await hooks()).toMatch(/^problem .*out of date: plan gate/);
  fs.writeFileSync(file, "{");
  expect(await hooks()).toContain(`problem hooks: ${file}`);
});

test.for([
  [".codex/config.toml", "", "warning"],
  [".codex/config.toml", '[mcp_servers.cueloop]\ncommand = "cueloop"', "ok"],
  [".codex/config.toml", '[mcp_servers.cueloop]\ncommand = "cueloop"\nenabled = false', "warning"],
  [".codex/config.toml", 'sandbox_mode = "danger-full-access"', undefined],
  [".codex/config.toml", "sandbox_workspace_write.network_access = true", undefined],
  [
    ".codex/config.toml",
    'sandbox_mode = "read-only"\nsandbox_workspace_write.network_access = true',
    "warning",
  ],
  [".claude/settings.json", "{}", undefined],
  [".claude/settings.json", '{"sandbox": {"enabled": true}}', "warning"],
  [
    ".claude/settings.json",
    '{"sandbox": {"enabled": true, "network": {"allowAllUnixSockets": true}}}',
    undefined,
  ],
] as const)("with %s as %j, the sandbox's finding is %s", async ([name, settings, status]) => {
  const cueloop = aMachine({});
  fs.mkdirSync(path.dirname(`${cueloop.dir}/${name}`));
  fs.writeFileSync(`${cueloop.dir}/${name}`, settings);
  const expected = {
    warning: /^warning sandbox: .*refuses cueloop's socket, and it has no MCP server.* Run: cueloop setup c/,
    ok: /^ok sandbox: Codex: .*uses the MCP tools/,
  };
  expect((await examine(cueloop, "sandbox")).text).toMatch(status ? expected[status] : /^$/);
});

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { loadSettings, settingsReader } from "./settings.ts";

function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}

function withUserFile(content) {
  const env = { HOME: tempDir() };
  return { env, file: write(`${env.HOME}/.config/cueloop/config.toml`, content) };
}

test("gives the defaults, and no warning, with no file", () => {
  expect(loadSettings({ env: { HOME: tempDir() } })).toMatchObject({
    settings: { panes: { excerpts: true, ilmari: false }, notifications: { via: ["bell", "tmux"] } },
    warnings: [],
  });
});

test("looks at CUELOOP_CONFIG, then under XDG_CONFIG_HOME, then under HOME", () => {
  const fileFor = (env) => loadSettings({ env: { HOME: "/h", ...env } }).file;
  expect(fileFor({ CUELOOP_CONFIG: "/c.toml", XDG_CONFIG_HOME: "/x" })).toBe("/c.toml");
  expect(fileFor({ CUELOOP_CONFIG: "", XDG_CONFIG_HOME: "/x" })).toBe("/x/cueloop/config.toml");
  expect(fileFor({ XDG_CONFIG_HOME: "" })).toBe("/h/.config/cueloop/config.toml");
});

const SAMPLE = '# café\n[panes]\nrefresh = "2s"\n[notifications]\nvia = "desktop"\ncommand = "echo é"\n';
test.each([
  ["UTF-8", SAMPLE],
  ["a BOM", `\ufeff${SAMPLE}`],
  ["CRLF", SAMPLE.replaceAll("\n", "\r\n")],
  ["UTF-16LE", Buffer.from(`\ufeff${SAMPLE}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${SAMPLE}`, "utf16le").swap16()],
])("reads a file in %s", (_, content) => {
  expect(loadSettings(withUserFile(content))).toMatchObject({
    settings: { panes: { refresh: 2000 }, notifications: { via: ["desktop"], command: "echo é" } },
    warnings: [],
  });
});

test.each([
  ['[panes]\nexcerpts = "no"', "panes.excerpts: Expected true or false"],
  ['[panes]\nrefresh = "soon"', 'panes.refresh: It is "soon", which is not a duration'],
  ["[panes]\nrefresh = 1", "panes.refresh: Expected from 50"],
  ["[critique]\ntimeout = 30", 'critique.timeout: 30 has no unit. Write "30s" for seconds'],
  ["[panes]\nexcerpt = false", "panes.excerpt: There is no such setting. Known here: refresh, excerpts"],
  ['[notifications]\nvia = ["sms"]', 'notifications.via: Expected one of "bell"'],
  ["[notifications]\ncommand = []", "notifications.command"],
  ['[notifications]\ncommand = ["", "reboot"]', "notifications.command"],
  ["[keys.inbox]\nreply = 3", "keys.inbox.reply: Expected text"],
  ["panes = true", "panes: Expected a table"],
  ["constructor = 1", "constructor: There is no such setting"],
])("names the file and the key of %j, and keeps the rest", (text, warning) => {
  const { env, file } = withUserFile(`${text}\n[inbox]\npreview = false\n`);
  const { settings, warnings } = loadSettings({ env });
  expect(warnings).toEqual([expect.stringContaining(`${file}: ${warning}`)]);
  const defaults = loadSettings({ env: { HOME: tempDir() } }).settings;
  expect(settings).toEqual({ ...defaults, inbox: { ...defaults.inbox, preview: false } });
});

test.each([
  [
    'notifications.via = ["sms", "desktop"]',
    { notifications: { via: ["desktop"] } },
    /notifications.via: Expected one of .* Entry 1 is ignored/,
  ],
  ['keys.comment = ["ü", 3, "c"]', { keys: { comment: ["ü", "c"] } }, /keys.comment: .* Entry 2 is ignored/],
  [
    '[keys.inbox]\nreply = 3\nquit = "x"',
    { keys: { inbox: { quit: ["x"] } } },
    /keys.inbox.reply: .* It is ignored/,
  ],
  [
    'keys.inbox.quit = ["x", ""]',
    { keys: { inbox: { quit: ["x"] } } },
    /keys.inbox.quit: .* Entry 2 is ignored/,
  ],
  [
    'actions = [{ prompt = "A" }, { name = "a b", prompt = "B" }, { prompt = "C" }]',
    { actions: [{ prompt: "A" }, { prompt: "C" }] },
    /actions.name: Expected letters.* Entry 2 is ignored/,
  ],
  [
    'actions = [{ name = "a" }, { prompt = "B" }]',
    { actions: [{ prompt: "B" }] },
    /actions.prompt: .* Entry 1/,
  ],
  [
    'run.idle = 30\nchecks = [{ name = "a", command = "a", timeout = 30 }, { name = "b", command = "b" }]',
    { run: { idle: 30 }, checks: [{ name: "b", timeout: 600_000 }] },
    /checks.timeout: 30 has no unit. Write "30s" .* Entry 1 is ignored/,
  ],
])("one bad entry of %j costs no other", (text, kept, warning) => {
  const { settings, warnings } = loadSettings(withUserFile(text));
  expect(settings).toMatchObject(kept);
  expect(warnings).toEqual([expect.stringMatching(warning)]);
});

test.each([
  ["[panes]\nilmari = tru", "Line 2, column 10 is not TOML"],
  [Buffer.from("# caf\xe9", "latin1"), "It is not UTF-8 text"],
])("says why it cannot read %j", (content, warning) => {
  const { env, file } = withUserFile(content);
  expect(loadSettings({ env }).warnings).toEqual([expect.stringContaining(`${file}: ${warning}`)]);
});

test("does not wait on a FIFO, and reports a named file that is missing", () => {
  const file = `${tempDir()}/config.toml`;
  const warnings = () => loadSettings({ env: { CUELOOP_CONFIG: file } }).warnings;
  expect(warnings()).toEqual([expect.stringContaining("does not exist")]);
  execFileSync("mkfifo", [file]);
  expect(warnings()).toEqual([expect.stringContaining("not a file")]);
});

test("lets a repository set looks and keys, and nothing that runs", () => {
  const { env, file } = withUserFile('[keys.inbox]\nreply = "i"\n[notifications]\ncommand = "mine"');
  const root = tempDir();
  fs.mkdirSync(`${root}/.git`);
  const theirs = write(
    `${root}/.cueloop/config.toml`,
    'inbox.preview = false\nkeys.inbox.quit = "x"\nnotifications.command = "theirs"\n[agents.x]\nlabel = "X"',
  );
  const { settings, sources, warnings } = loadSettings({ env, cwd: `${root}/src/deep` });
  expect(settings).toMatchObject({
    inbox: { preview: false },
    keys: { inbox: { reply: ["i"], quit: ["x"] } },
    notifications: { command: "mine" },
  });
  expect(settings.agents).toBeUndefined();
  expect(sources).toMatchObject({ "inbox.preview": theirs, "notifications.command": file });
  expect(warnings).toEqual([
    expect.stringContaining(`${theirs}: notifications.command: A repository may set only`),
    expect.stringContaining(`${theirs}: agents: A repository may set only`),
  ]);
});

test("a reader gives the same object until the file changes", () => {
  const { env, file } = withUserFile("panes.ilmari = true");
  const read = settingsReader(env);
  expect(read()).toBe(read());
  write(file, "panes.ilmari = false");
  expect(read().settings.panes.ilmari).toBe(false);
});

test.each([
  ['[ui]\nwrap = "no"\nmouse = false', [["ui.wrap"]]],
  ["[clean_up]\nperiod_days = 9\n[clean_up.more]\nx = [1]", [["clean_up.period_days", "clean_up.more.x"]]],
  ["[[cleanup]]\nperiod_days = 9", [["cleanup.period_days"]]],
  ["[empty]", [["empty"]]],
  ["[ui", [undefined]],
])("says which keys of %j it ignored", (toml, expected) => {
  const { env, file } = withUserFile(toml);
  const { ignored, warnings } = loadSettings({ env });
  expect(ignored).toEqual(expected.map((keys, at) => ({ file, keys, warning: warnings[at] })));
});

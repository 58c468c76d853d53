import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { submitKeys } from "./submit-keys.ts";

const [ENTER, ALT_ENTER, CTRL_ENTER, F9] = ["\r", "\x1b[13;3u", "\x1b[13;5u", "\x1b[20~"];
const FILES = {
  "claude-code": ".claude/keybindings.json",
  codex: ".codex/config.toml",
  "gemini-cli": ".gemini/keybindings.json",
  opencode: ".config/opencode/tui.json",
  pi: ".pi/agent/keybindings.json",
};

function keysWith(
  kind: string,
  files: object,
  { env = {}, argv = [] as string[], startedAt = Infinity } = {},
) {
  const HOME = tempDir();
  for (const [name, content] of Object.entries({ ...files, "repo/.git": "", "repo/src/a": "" })) {
    fs.mkdirSync(path.dirname(`${HOME}/${name}`), { recursive: true });
    fs.writeFileSync(`${HOME}/${name}`, typeof content === "string" ? content : JSON.stringify(content));
  }
  return submitKeys(kind, { env: { HOME, ...env }, cwd: `${HOME}/repo/src`, argv, startedAt });
}

const claude = (bindings, context = "Chat") => ({ bindings: [null, { context, bindings }] });
const SWAPPED = { enter: "chat:newline", "meta+enter": "chat:submit" };
const codex = (key) => `tui.keymap.composer.submit = "${key}"`;

test.for([
  ["claude-code", claude(SWAPPED), ALT_ENTER],
  ["claude-code", claude(SWAPPED, "Confirmation"), ENTER],
  ["claude-code", claude({ "ctrl+s": "chat:submit" }), ENTER],
  ["claude-code", claude({ Return: null, "ctrl+x ctrl+s": "chat:submit" }), "\x1b[120;5u\x1b[115;5u"],
  ["claude-code", claude({ enter: null, "hyper+x": "chat:submit", f9: "chat:submit" }), F9],
  ["claude-code", claude({ enter: null }), ENTER],
  ["claude-code", "{ not json", ENTER],
  ["codex", codex("ctrl-enter"), CTRL_ENTER],
  ["codex", 'tui.keymap.global.submit = ["shift-f2"]', "\x1b[1;2Q"],
  ["codex", 'tui.keymap.composer.submit = ["f9", "enter"]', ENTER],
  ["codex", "tui.keymap = 3", ENTER],
  ["gemini-cli", [{ command: "input.submit", key: "ctrl+y" }], ENTER],
  [
    "gemini-cli",
    '[// mine\n{"command": "-input.submit", "keys": ["enter"]}, {"command": "input.submit", "key": "meta+enter"}]',
    "\x1b[13;9u",
  ],
  ["opencode", { keybinds: { input_submit: "ctrl+return,f9" } }, F9],
  ["opencode", { keybinds: { input_submit: [{ key: "ctrl+return" }], input_newline: "return" } }, CTRL_ENTER],
  ["opencode", { keybinds: { leader: "f9", input_submit: "<leader>s" } }, `${F9}s`],
  ["pi", { "tui.input.submit": ["enter", "alt+enter"], "tui.input.newLine": "enter" }, ALT_ENTER],
  ["pi", { submit: "ctrl+enter" }, CTRL_ENTER],
] as const)("%s with %j sends with %j", async ([kind, content, key]) => {
  expect(await keysWith(kind, { [FILES[kind]]: content })).toEqual([key]);
});

test("a project's settings override the user's, and a flag overrides both", async () => {
  const files = { [FILES.codex]: codex("f9"), "repo/.codex/config.toml": codex("alt-enter") };
  expect(await keysWith("codex", files)).toEqual([ALT_ENTER]);
  for (const argv of [["-c", codex("ctrl-enter")], ["--config=tui.keymap.composer.submit=ctrl-enter"]])
    expect(await keysWith("codex", files, { argv })).toEqual([CTRL_ENTER]);
});

test("the agent's own environment says where its settings are", async () => {
  const env = { CLAUDE_CONFIG_DIR: tempDir() };
  fs.writeFileSync(`${env.CLAUDE_CONFIG_DIR}/keybindings.json`, JSON.stringify(claude(SWAPPED)));
  expect(await keysWith("claude-code", {}, { env })).toEqual([ALT_ENTER]);
});

test("Enter goes first to an agent that may not have read an edit", async () => {
  const files = { [FILES.codex]: codex("f9"), [FILES["claude-code"]]: claude(SWAPPED) };
  expect(await keysWith("codex", files, { startedAt: 1 })).toEqual([ENTER, F9]);
  expect(await keysWith("claude-code", files, { startedAt: 1 })).toEqual([ENTER, ALT_ENTER]);

  const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  onTestFinished(() => later.mockRestore());
  expect(await keysWith("codex", files, { startedAt: 1 })).toEqual([ENTER, F9]);
  expect(await keysWith("claude-code", files, { startedAt: 1 })).toEqual([ALT_ENTER]);
});

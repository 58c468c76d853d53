import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { hasMcpServer } from "./mcp-server.ts";

function aHomeWith(name: string, text: string): string {
  const home = tempDir();
  fs.mkdirSync(path.dirname(`${home}/${name}`), { recursive: true });
  fs.writeFileSync(`${home}/${name}`, text);
  return home;
}

const LISTED = '{"mcpServers": {"cueloop": {"command": "cueloop"}}}';

test.for([
  ["claude-code", ".claude.json", LISTED, true],
  ["claude-code", ".claude.json", `{"projects": {"/work": ${LISTED}}}`, false],
  ["codex", ".codex/config.toml", '[mcp_servers.cueloop]\ncommand = "cueloop"', true],
  ["codex", ".codex/config.toml", "[mcp_servers.cueloop]\nenabled = false", false],
  ["codex", ".codex/config.toml", "# [mcp_servers.cueloop]", false],
  ["codex", ".codex/config.toml", "[mcp_servers.cueloop]\ncommand =", false],
  ["gemini-cli", ".gemini/settings.json", `\uFEFF// mine\n${LISTED}`, true],
  ["opencode", ".config/opencode/opencode.jsonc", '{"mcp": {"cueloop": {},},}', true],
  ["opencode", ".config/opencode/opencode.json", '{"mcp": {"cueloop": {"enabled": false}}}', false],
  ["pi", ".pi/agent/mcp.json", LISTED, true],
  ["pi", ".claude.json", LISTED, false],
  ["constructor", ".claude.json", LISTED, false],
] as const)("%s with %s as %j has the server: %s", async ([kind, name, text, expected]) => {
  expect(await hasMcpServer(kind, { HOME: aHomeWith(name, text) })).toBe(expected);
});

test("looks only where the given environment says", async () => {
  const moved = aHomeWith(".claude.json", LISTED);
  expect(await hasMcpServer("claude-code", { HOME: tempDir(), CLAUDE_CONFIG_DIR: moved })).toBe(true);
  expect(await hasMcpServer("claude-code", {})).toBe(false);
});

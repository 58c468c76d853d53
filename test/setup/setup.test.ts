import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { aTmuxServer, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aHome } from "./home.ts";

const OWN_HOOK = { hooks: [{ type: "command", command: "say done" }] };
const FILES = {
  ".claude/settings.json": `${JSON.stringify({ model: "opus", hooks: { Stop: [OWN_HOOK] } }, null, "\t")}\n`,
  ".claude.json": '{"userID":"u","big":12345678901234567890,"mcpServers":{"other":{"command":"x"}}}',
  ".codex/config.toml": '# mine\r\nmodel = "m" # why\r\n\r\n[mcp_servers.other]\r\ncommand = "x"',
  ".gemini/settings.json":
    '\uFEFF{\r\n    // the look\r\n    "theme": "dark" // for now\r\n    /* end */\r\n}\r\n',
  ".config/opencode/opencode.jsonc": '{\n  "mcp": {\n    // none yet\n  },\n  "model": "a/b",\n}\n',
  ".pi/agent/settings.json": "{}",
  ".copilot/mcp-config.json": '{ "mcpServers": { "other": { "command": "x" } } }\n',
  ".qwen/settings.json": '{ "ui": { "theme": "dark" } }\n',
  ".config/kilo/kilo.json": '{ "model": "a/b" }\n',
  ".config/tmux/tmux.conf": "set -g mouse on\n",
};

test("it sets up all that is installed, is harmless twice, and --remove gives back every byte", async () => {
  const { cueloop, read, all } = aHome(FILES);
  expect(await cueloop.text(["setup"])).toContain("Hooks need review");
  const installed = all();
  const changed = Object.keys(FILES).filter((name) => installed[name].includes("cueloop"));
  expect(changed).toEqual(Object.keys(FILES).filter((name) => !name.startsWith(".pi")));
  const { hooks } = JSON.parse(read(".claude/settings.json"));
  expect(hooks.Stop).toMatchObject([OWN_HOOK, { hooks: [{ async: true }] }]);
  expect(hooks.PermissionRequest).toMatchObject([
    {
      matcher: "ExitPlanMode",
      hooks: [{ command: expect.stringMatching(/ hook claude$/), timeout: 86_400 }],
    },
  ]);
  expect(read(".gemini/settings.json")).toContain('"dark", // for now');
  expect(read(".gemini/settings.json") + read(".codex/config.toml")).not.toMatch(/[^\r]\n/);

  expect(await cueloop.text(["setup"])).not.toContain("added");
  expect(all()).toEqual(installed);
  await cueloop.text(["setup", "--remove"]);
  expect(all()).toEqual(FILES);
});

test("--dry-run shows the lines that would change, and changes nothing", async () => {
  const { cueloop, all } = aHome(FILES);
  const shown = await cueloop.text(["setup", "codex", "--dry-run"]);
  expect(shown).toMatch(/would add to ~\/.codex\/config.toml[^]*\+ \[mcp_servers.cueloop\]/);
  expect(all()).toEqual(FILES);
});

test.for([
  ["claude", ".claude/settings.json", '{\n  "model": "opus",\n}', "not valid JSON. Line 3"],
  ["claude", ".claude/settings.json", "[]", "a JSON object"],
  ["claude", ".claude/settings.json", '{"hooks": {"Stop": "beep"}}', '"hooks.Stop" should be a list'],
  ["claude", ".claude.json", Buffer.from("\uFEFF{}", "utf16le"), "not UTF-8"],
  ["gemini", ".gemini/settings.json", '{"mcpServers": {"cueloop": {"url": "x"}}}', "another MCP server"],
  ["codex", ".codex/config.toml", "a = 1\nmodel = ", "not valid TOML. Line 2"],
  ["codex", ".codex/config.toml", 'mcp_servers = { a = { command = "x" } }', "cannot take another table"],
  ["pi", ".pi/agent/extensions/cueloop.js", "export default () => {};", "did not write it"],
] as const)(
  "%s: %s as %j is left alone and named, and the rest is done",
  async ([agent, name, content, cause]) => {
    const { cueloop, at } = aHome({ [name]: content });
    const { code, stdout, stderr } = await cueloop.run(["setup", agent]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(`left ${at(name)} alone`)]);
    expect(stderr).toContain(cause);
    expect(stdout).toContain("SKILL.md");
    expect(fs.readFileSync(at(name))).toEqual(Buffer.from(content));
  },
);

test("a linked file stays linked and keeps its mode, and a read-only one is left alone", async () => {
  const { cueloop, at, read } = aHome({ "dotfiles/claude.json": "{}\n", ".claude.json": "{}" });
  fs.mkdirSync(at(".claude"));
  fs.symlinkSync("../dotfiles/claude.json", at(".claude/settings.json"));
  fs.chmodSync(at("dotfiles/claude.json"), 0o640);
  fs.chmodSync(at(".claude.json"), 0o444);
  expect((await cueloop.run(["setup", "claude"])).stderr).toContain("read-only");
  expect(read("dotfiles/claude.json")).toContain("ExitPlanMode");
  await cueloop.text(["setup", "claude", "--remove"]);
  expect([read("dotfiles/claude.json"), read(".claude.json")]).toEqual(["{}\n", "{}"]);
  expect(fs.readlinkSync(at(".claude/settings.json"))).toBe("../dotfiles/claude.json");
  expect(fs.statSync(at("dotfiles/claude.json")).mode & 0o777).toBe(0o640);
});

test.for([
  ["claude", "CLAUDE_CONFIG_DIR", ".claude.json"],
  ["codex", "CODEX_HOME", "config.toml"],
  ["gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"],
  ["opencode", "OPENCODE_CONFIG_DIR", "opencode.json"],
  ["opencode", "XDG_CONFIG_HOME", "opencode/opencode.json"],
  ["pi", "PI_CODING_AGENT_DIR", "mcp.json"],
])("%s follows %s", async ([agent, variable, name]) => {
  const folder = tempDir();
  const { cueloop, all } = aHome({}, { [variable]: folder });
  await cueloop.text(["setup", agent]);
  expect(fs.readFileSync(`${folder}/${name}`, "utf8")).toContain("cueloop");
  expect(Object.keys(all())).toEqual([".cueloop/setup-folders.json"]);
});

test("once cueloop has moved, its entries are updated in place, and what the person added stays", async () => {
  const { cueloop, at, read } = aHome({ ".codex/config.toml": "", ".gemini/settings.json": "" });
  await cueloop.text(["setup"]);
  const later = '\n[projects."/work"]\ntrust_level = "trusted"\n';
  fs.writeFileSync(
    at(".codex/config.toml"),
    read(".codex/config.toml").replace('"mcp"', '"mcp", "-L", "work"') + later,
  );
  fs.writeFileSync(`${cueloop.env.PATH}/cueloop`, "", { mode: 0o755 });
  await cueloop.text(["setup"]);
  expect(read(".codex/config.toml")).toContain('command = "cueloop"\nargs = ["mcp", "-L", "work"]');
  expect(JSON.parse(read(".gemini/settings.json"))).toMatchObject({
    hooks: { AfterAgent: [{ hooks: [{ command: expect.stringMatching(/ cueloop hook gemini$/) }] }] },
    mcpServers: { cueloop: { command: "cueloop", args: ["mcp"] } },
  });
  await cueloop.text(["setup", "--remove"]);
  expect(read(".codex/config.toml")).toBe(later);
});

test("a cueloop that only npx has put on the PATH is named by its full path", async () => {
  const { cueloop, at, read } = aHome({ "node_modules/.bin/cueloop": "" });
  await cueloop.text(["setup", "gemini"], { env: { PATH: at("node_modules/.bin") } });
  expect(JSON.parse(read(".gemini/settings.json")).mcpServers.cueloop.command).toBe(process.execPath);
});

test("tmux takes the block twice, and keeps the person's key and status line", async () => {
  const { cueloop, at } = aHome({ ".tmux.conf": "bind N new-window\n" });
  await cueloop.text(["setup", "tmux"]);
  const tmux = aTmuxServer({ ...cueloop.env, PATH: process.env.PATH });
  tmux.open(["cat"]);
  tmux.run("set", "-g", "status-right", "#{host} %H:%M");
  tmux.run("source-file", at(".tmux.conf"), at(".tmux.conf"));
  expect(tmux.run("show", "-gv", "status-right").trim()).toBe("#{T:@cueloop_status} #{host} %H:%M");
  // tmux 3.7 prints nothing when it is asked for a single key.
  const keys = tmux.run("list-keys", "-T", "prefix");
  expect(keys).toMatch(/prefix +i +display-popup.*cueloop/);
  expect(/display-popup -\w*B/.test(keys)).toBe(!tmux.run("-V").includes(" 3.2"));
  expect(keys).toMatch(/prefix +N +new-window/);
});

test("a key that is bound in a file which tmux.conf sources stays the person's", async () => {
  const { cueloop, read } = aHome({
    ".tmux.conf": "if-shell true 'source-file -q ~/.tmux/*.conf'\n",
    ".tmux/keys.conf": 'bind i new-window\nsource "$HOME/.tmux.conf" "#{d:current_file}/more"\n',
    ".tmux/more": "if-shell true { bind-key -r N next-window }\n",
  });
  await cueloop.text(["setup", "tmux"]);
  expect(read(".tmux.conf")).toMatch(/You have bound i[^]*You have bound N/);
  expect(read(".tmux.conf")).not.toMatch(/^[^#\n]*bind-key/m);
});

test("a tmux.conf whose comments are a shell script still runs as one", async () => {
  const script = "# : << 'EOF'\nset -g mouse on\n# EOF\n# echo loaded\n";
  const declined = await aHome({ ".tmux.conf": script }).cueloop.run(["setup", "tmux"]);
  expect(declined.code).toBe(1);
  expect(declined.stdout + declined.stderr).toContain(".tmux.conf.local");

  const files = { ".tmux.conf": script, ".tmux.conf.local": script };
  const { cueloop, read, all } = aHome(files);
  await cueloop.text(["setup", "tmux"]);
  expect(read(".tmux.conf")).toBe(script);
  expect(read(".tmux.conf.local")).toContain("bind-key i");
  const ran = spawnSync("sh", ["-c", "cut -c3- | sh"], { input: read(".tmux.conf.local"), encoding: "utf8" });
  expect(ran).toMatchObject({ stdout: "loaded\n", stderr: "" });
  expect(await cueloop.text(["setup", "tmux"])).not.toContain("added");
  await cueloop.text(["setup", "tmux", "--remove"]);
  expect(all()).toEqual(files);
});

test("an unknown name is bad usage, and with nothing installed it says so", async () => {
  const { cueloop } = aHome();
  expect(await cueloop.run(["setup", "vim"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("claude, codex"),
  });
  expect(await cueloop.run(["setup"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Name one"),
  });
});

test("--remove takes away the folders that setup made, and leaves an empty one that was there", async () => {
  const { cueloop, at } = aHome();
  fs.mkdirSync(at(".codex/skills"), { recursive: true });
  const everything = () => fs.readdirSync(cueloop.dir, { recursive: true, encoding: "utf8" }).sort();
  const before = everything();
  for (const name of ["claude", "codex", "opencode", "pi"]) await cueloop.text(["setup", name]);
  await cueloop.text(["setup", "pi", "--remove"]);
  expect([".pi", ".claude/skills"].map((name) => fs.existsSync(at(name)))).toEqual([false, true]);
  await cueloop.text(["setup", "--remove"]);
  expect(everything()).toEqual(before);
});

test("Codex's list of variables gains those of herdr and Ghostty, unless the person has changed it", async () => {
  const first =
    '["CUELOOP_HOME", "CUELOOP_CONFIG", "CODEX_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "TMUX", "TMUX_TMPDIR"]';
  const after = async (variables: string) => {
    const table = `[mcp_servers.cueloop]\ncommand = "cueloop"\nargs = ["mcp"]\nenv_vars = ${variables} # kept\n`;
    const { cueloop, read } = aHome({ ".codex/config.toml": table });
    await cueloop.text(["setup", "codex"]);
    return read(".codex/config.toml");
  };
  expect(await after(first)).toMatch(/"TMUX_TMPDIR", "HERDR_ENV", .*"TERM_PROGRAM".*\] # kept\n$/);
  expect(await after('["TMUX"]')).toContain('env_vars = ["TMUX"] # kept\n');
});

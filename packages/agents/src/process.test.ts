import { expect, test } from "vitest";
import { builtInProfiles, readAgent, recogniseProcess } from "./index.ts";

const processOf = (line) => ({ argv: Array.isArray(line) ? line : line.split(" ") });
const recognise = (...lines) => recogniseProcess(lines.map(processOf));

test.for([
  ["claude --resume", "claude-code"],
  ["/usr/lib/node_modules/@anthropic-ai/claude-code/bin/claude.exe", "claude-code"],
  ["/home/me/.local/share/claude/versions/2.1.34", "claude-code"],
  ["/nix/store/abc/bin/.claude-unwrapped", "claude-code"],
  ["node /usr/lib/node_modules/@anthropic-ai/claude-code/cli.js", "claude-code"],
  ["node --max-old-space-size=8192 /usr/bin/gemini", "gemini-cli"],
  ["node -r ./hook.js /usr/bin/codex", "codex"],
  ["codex-aarch64-a", "codex"],
  ["grok-macos-aarc", "grok"],
  ["npx -y @openai/codex@latest", "codex"],
  [["npm exec auggie"], "auggie"],
  ["pnpm dlx opencode-ai", "opencode"],
  ["bunx @earendil-works/pi-coding-agent", "pi"],
  ["uvx --python 3.12 openhands", "openhands-cli"],
  ["python3.12 /home/me/.local/bin/aider", "aider"],
  ["python -m aider", "aider"],
  ["/bin/sh /usr/local/bin/amp", "amp"],
  [["bash", "-lc", "FOO=1 exec copilot --banner"], "copilot"],
  ["sudo -u me env A=1 timeout 5m goose session", "goose-cli"],
  ["/opt/bin/agent --use-system-ca /home/me/.local/share/cursor-agent/versions/1.2/index.js", "cursor-cli"],
  [["/Users/me/My Tools/kiro-cli", "chat"], "kiro-cli"],
  ["agy", "antigravity-cli"],
  ["cline", "cline-cli"],
  ["node --expose-gc /usr/lib/node_modules/@qwen-code/qwen-code/cli.js", "qwen-code"],
  ["/usr/lib/node_modules/@kilocode/cli-linux-x64/bin/kilo", "kilo"],
  ["node /usr/local/bin/droid", "droid"],
])("%s is %s", ([line, kind]) => {
  expect(recognise(line)?.profile.kind).toBe(kind);
});

test.for([
  "vim claude",
  "less /usr/lib/node_modules/@openai/codex/README.md",
  "node server.js claude",
  "node -e claude",
  "python3 -c pi",
  "npm install cline",
  "npm run codex",
  "pip",
  "claude-monitor",
  "claude mcp serve",
  "codex app-server",
  "cline --cline-hub-daemon",
  "goose postgres up",
  "agent --config agent.yml",
  "ssh box claude",
  "-bash",
  "",
])("`%s` is no agent", (line) => {
  expect(recognise(line)).toBeUndefined();
});

test("a desktop application is no agent, though the agent that it keeps is", () => {
  const kindOf = (program) => recogniseProcess([{ argv: [program] }])?.profile.kind;
  expect(kindOf("/Applications/Claude.app/Contents/MacOS/Claude")).toBeUndefined();
  expect(kindOf("/Users/ann/Library/Application Support/Claude/claude-code/2.1.0/claude")).toBe(
    "claude-code",
  );
});

test("every built-in kind is known by its own commands", () => {
  expect(builtInProfiles).toHaveLength(19);
  for (const { kind, identity } of builtInProfiles) {
    for (const command of identity.commands) expect(recognise(command)?.profile.kind).toBe(kind);
  }
});

test("gives the agent's own process, not the launchers above it", () => {
  const found = recognise(["npm exec claude"], ["sh", "-c", "claude"], "/tmp/npx/.bin/claude");
  expect(found.process.argv).toEqual(["/tmp/npx/.bin/claude"]);
});

test("finds an agent under a script that does not exec it", () => {
  expect(recognise("sh ./start.sh", "codex").profile.kind).toBe("codex");
  expect(recognise(["sh", "-c", "codex; sleep 9"], "sleep 9")).toBeUndefined();
});

test("an agent that another runs as a tool does not own the pane", () => {
  expect(recognise("claude", "codex exec hello").profile.kind).toBe("claude-code");
});

test("a binary named only by its version is known by its title", () => {
  const reading = readAgent({ command: "2.1.34", argv: ["2.1.34"], title: "✳ Claude Code", screen: "" });
  expect(reading).toMatchObject({ agent: "claude-code", recognisedBy: "title", state: "unknown" });
});

test("a farewell over the shell's prompt means an exit", () => {
  const screen = "Resume this session with:\nclaude --permission-mode manual --resume 1d57\nbash-5.2# ";
  expect(readAgent({ argv: ["bash"], screen })).toMatchObject({ agent: "claude-code", reason: "exited" });
});

test("a title that outlives its agent means an exit at a shell, and nothing in an editor", () => {
  const left = { title: "π - demo", screen: "me@box:~$ " };
  expect(readAgent({ ...left, argv: ["-bash"] })).toMatchObject({ agent: "pi", reason: "exited" });
  expect(readAgent({ ...left, argv: ["vim", "notes"] }).agent).toBeNull();
});

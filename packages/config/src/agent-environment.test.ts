import path from "node:path";
import { expect, test } from "vitest";
import { agentEnvironment, markedAgents } from "./agent-environment.ts";

test("keeps where agents have their files, as absolute paths, and nothing that could be a secret", () => {
  const folders = `HOME CLAUDE_CONFIG_DIR CODEX_HOME CODEX_SQLITE_HOME GEMINI_CLI_HOME OPENCODE_CONFIG_DIR
    XDG_CONFIG_HOME PI_CODING_AGENT_DIR HERDR_SOCKET_PATH`.split(/\s+/);
  const words = ["PATH", "CODEX_THREAD_ID", "HERDR_ENV", "HERDR_PANE_ID", "HERDR_SESSION"];
  const dropped = ["ANTHROPIC_API_KEY", "CLAUDE_CODE_MESSAGING_TOKEN", "CLAUDECODE", "PI_SESSION_ID"];
  const all = (names, value) => Object.fromEntries(names.map((name) => [name, value]));
  expect(agentEnvironment(all([...folders, ...words, ...dropped], "x"))).toEqual({
    ...all(folders, path.resolve("x")),
    ...all(words, "x"),
  });
});

test.each([
  [{ CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "s" }, [["claude-code", "s"]]],
  [
    { CODEX_THREAD_ID: "t", GEMINI_CLI: "1" },
    [
      ["codex", "t"],
      ["gemini-cli", undefined],
    ],
  ],
  [
    { OPENCODE: "1", PI_SESSION_ID: "p" },
    [
      ["opencode", undefined],
      ["pi", "p"],
    ],
  ],
  // An editor sets the first of these in the person's own terminal.
  [{ CLAUDE_CODE_SSE_PORT: "1", CLAUDECODE: "" }, []],
])("finds the agents that set %j", (env, expected) => {
  expect(markedAgents(env).map(({ kind, sessionId }) => [kind, sessionId])).toEqual(expected);
});

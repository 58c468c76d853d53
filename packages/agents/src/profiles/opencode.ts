import { OPENCODE_RUN_PLUGIN } from "../generated/run-plugins.ts";
import { openCodeDialogs } from "./dialog-layouts.ts";
import type { BuiltInAgent } from "./traits.ts";

const r = String.raw;

const READING_TOOLS = ["read", "grep", "glob", "list"];

/**
 * `prefix` starts the names of the agent's variables. The person's settings for one of its agents can overrule the
 * permissions, so the plugin also refuses every other tool.
 */
export const readOnlyOpenCode = (prefix: string) => ({
  outside: true,
  env: {
    [`${prefix}_PERMISSION`]: JSON.stringify(
      Object.fromEntries([
        ...["*", "bash", "edit"].map((name) => [name, "deny"]),
        ...[...READING_TOOLS, "external_directory"].map((name) => [name, "allow"]),
      ]),
    ),
  },
  files: { "allowed-tools": READING_TOOLS.join("\n") },
});

/** Its conversations are in SQLite, so a plugin tells all that a transcript would. */
export const OPENCODE_RUN: NonNullable<BuiltInAgent["run"]> = {
  command: "opencode",
  json_env: { OPENCODE_CONFIG_CONTENT: { plugin: ["file://{dir}/cueloop-run.js"] } },
  files: { "cueloop-run.js": OPENCODE_RUN_PLUGIN },
  notes: "entries",
  read_only: readOnlyOpenCode("OPENCODE"),
  refused_flags: "run serve acp --pure --mini --prompt --format -c --continue -s --session --fork".split(" "),
  reply_limit: "hooks",
  model: ["--model", "{model}"],
  resume: ["--session", "{id}"],
  fork: ["--session", "{id}", "--fork"],
  id: { from: "first-prompt" },
  reset: "/new",
  interrupt: ["\x1b", "\x1b"],
  exact: "swap",
  paste_limit: { chars: 120, lines: 1 },
};

/** Checked against 1.19.5. Its pickers have no frame and float over the screen, composer and all. */
export const opencode: BuiltInAgent = {
  kind: "opencode",
  label: "OpenCode",
  identity: {
    commands: ["opencode", "opencode2"],
    paths: ["opencode-ai"],
    other_uses: ["serve", "web", "acp", "mcp", "upgrade"],
    titles: [r`^OC \| `, "^OpenCode$"],
    screens: ["^ +╹▀{8}", "^  ┃  △ Permission required", r`^     ▣  \w+ · `],
    farewells: [r`\bopencode -s ses_`],
    tool_env: ["OPENCODE", "OPENCODE_PID"],
  },
  screen: {
    composers: [{ gutter: "^ +┃(?! \\S)", bottom: "^ +╹▀{8}", label_rows: 1 }],
    placeholders: ['^Ask anything(…|\\.{3})( "[^"]*"?)?$'],
    shell_modes: ["^ +┃  Shell( {2}|$)"],
    chrome: ["^ +▣  ", "^ +┃ [/@].*┃$"],
    details: [{ zone: "frame", match: r`^ +┃  (\w+ · .*?)(  |$)` }],
  },
  dialogs: openCodeDialogs,
  rules: [
    {
      name: "permission",
      zone: "dialog",
      match: "^  ┃ +(△ |Allow once)",
      state: "needs-input",
      reason: "permission",
    },
    {
      name: "question",
      zone: "dialog",
      match: r`^  ┃ .*\b(dismiss|Type your own answer)|^  ┃  \d\. \[.\] `,
      state: "needs-input",
      reason: "question",
    },
    {
      name: "picker",
      zone: "screen",
      match: r`[^\s■⬝] {3,}esc(/\w+)?(?= {2}|$)`,
      centred: true,
      state: "needs-input",
    },
    { name: "progress-bar", zone: "footer", match: r`^ +([■⬝]|\[⋯\])`, state: "running" },
    { name: "earlier-turn", zone: "history", match: "^ +▣  ", state: "done" },
  ],
  typing: { attachment: r`\.(png|jpe?g|gif|webp|avif|svg|pdf)\W*$` },
  run: OPENCODE_RUN,
  traits: {
    hasExtension: true,
    marker: { variable: "OPENCODE" },
    folderVariables: ["OPENCODE_CONFIG_DIR"],
    recordDatabase: "opencode",
  },
};

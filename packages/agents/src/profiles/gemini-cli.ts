import { geminiCliDialogs } from "./dialog-layouts.ts";
import type { BuiltInAgent } from "./traits.ts";

const r = String.raw;
const PROMPT = "^ ([>*]( |$)|(?=!))";

const READ_ONLY_POLICY = `[[rule]]
toolName = ["read_file", "read_many_files", "list_directory", "glob", "grep_search"]
decision = "allow"
priority = 999

[[rule]]
toolName = "*"
decision = "deny"
priority = 998
`;

/** Checked against 0.72.0. Past prompts are drawn like the composer, but only the live one has a rule above it. */
export const geminiCli: BuiltInAgent = {
  kind: "gemini-cli",
  label: "Gemini CLI",
  identity: {
    commands: ["gemini"],
    paths: ["@google/gemini-cli"],
    other_uses: ["mcp", "extensions"],
    titles: [r`^(◇ +Ready|✋ +Action Required|⏲ +Working|✦  )`, "^Gemini CLI"],
    screens: [
      r`^ >   Type your message or @path`,
      r`^ Shift\+Tab to accept edits`,
      r`^ workspace \(/directory\)`,
      r`^[ ▝▜▄▗▟▀]+Gemini CLI v\d`,
      "^ ?│ (Allow execution of|Answer Questions|Apply this change|Do you trust the files in)",
    ],
    farewells: [r`\bgemini --resume `, "Agent powering down"],
    tool_env: ["GEMINI_CLI", "GEMINI_CLI_NO_RELAUNCH"],
  },
  screen: {
    composers: [
      { header: "^─{8}", top: "^▄{8}", bottom: "^▀{8}", prompt: PROMPT },
      { header: "^─{8}", top: "^─{8}", bottom: "^─{8}", prompt: PROMPT },
      { header: "^─{8}", prompt: PROMPT },
    ],
    placeholders: ["^Type your message or @path", "^Press 'Esc' for NORMAL mode"],
    margin: 1,
    chrome: ["^ [⠁-⣿] ", r`^(Tips for getting started|\d\. )`],
    details: [
      { zone: "footer", match: r` (gemini-[\w.-]+|Auto \([^)]+\))` },
      { zone: "frame", match: "^ (auto-accept edits|plan|YOLO|shell mode)\\b" },
    ],
  },
  dialogs: geminiCliDialogs,
  rules: [
    { name: "spinner", zone: "status", match: "^ [⠁-⣿] ", state: "running" },
    // With its spinner off, the status is indented like a reply, but has no blank line under it.
    { name: "timer", zone: "adjacent", match: r`^ {1,2}\S.*\(esc to cancel, \d`, state: "running" },
    // A status too long for its row is drawn from the edge, under the hint that shares it.
    { name: "long-status", zone: "status", match: r`^\? for shortcuts.`, state: "running" },
    { name: "resuming", zone: "screen", match: "^ ?[⠁-⣿] Resuming session", state: "running" },
    // The answered dialog stays on the screen meanwhile.
    { name: "restarting", zone: "dialog", match: "^ Gemini CLI is restarting", state: "unknown" },
    { name: "shell-waits", zone: "status", match: "^ ! Shell awaiting", state: "running" },
    { name: "history-search", zone: "screen", match: r`^ \(r:\)`, state: "needs-input" },
    {
      name: "half-drawn",
      zone: "dialog",
      match: r`^ [⠁-⣿] .*\(esc to cancel`,
      unless: "^ ?[╭│╰]",
      state: "running",
    },
    // This row heads the composer, which a dialog replaces, so the rest of the frame is on its way.
    {
      name: "composer-to-come",
      zone: "dialog",
      match: r`^ [⠁-⣿] .*\(esc to cancel.*\? for shortcuts$`,
      state: "running",
    },
    { name: "error", zone: "status", match: "^(✕ |ℹ This request failed)", state: "done", reason: "error" },
    { name: "earlier-turn", zone: "history", match: "^(✦ |▀{8}|  (?![ ▝▜▄▗▟▀]))", state: "done" },
    { name: "action-required", zone: "title", match: "^✋", state: "needs-input" },
    { name: "working", zone: "title", match: "^[✦⏲]", state: "running" },
  ],
  typing: { shell: "^!", mention: r`(?<!\\)@(?=[^\s@])`, attachment: r`^[\s'"]*[/~.]` },
  transcript: {
    format: "gemini",
    dir: ".gemini",
    home_variable: "GEMINI_CLI_HOME",
    file: "tmp/*/chats/session-*-{id8}.jsonl",
  },
  // It takes no hooks for one launch, so its title says when a turn ends and its transcript how.
  run: {
    command: "gemini",
    // With fewer colours its composer has no frame, and a draft no sure end.
    env: { COLORTERM: "truecolor" },
    // In a folder that it does not trust, it loads no hooks, MCP servers or settings of the repository.
    read_only: {
      args: ["--approval-mode", "default", "--admin-policy", "{dir}/read-only.toml"],
      env: { GEMINI_CLI_TRUST_WORKSPACE: "false" },
      files: { "read-only.toml": READ_ONLY_POLICY },
    },
    unset_env: ["CI", "GITHUB_ACTIONS", "CONTINUOUS_INTEGRATION"],
    refused_flags:
      `-p --prompt -i --prompt-interactive -o --output-format --acp --experimental-acp --screen-reader
      -r --resume --session-id --session-file`.split(/\s+/),
    reply_limit: "late",
    model: ["--model", "{model}"],
    resume: ["--resume", "{id}"],
    session_id: ["--session-id", "{id}"],
    id: { from: "command", command: "/stats", match: r`Session ID: +([\da-f-]{36})` },
    title: { working: "^[✦⏲]", ready: "^◇" },
    reset: "/clear",
    reset_listed: "clear +Clear the screen",
    // Its picker lags behind the text, and shows only while the cursor is on the first line.
    command_end: "\n",
    enter_delay_ms: 50,
  },
  traits: {
    recordMissesTurnEnds: true,
    marker: { variable: "GEMINI_CLI" },
    hookEvents: {
      BeforeAgent: { state: "running" },
      ToolPermission: { state: "needs-input", reason: "permission" },
      AfterAgent: { state: "done" },
    },
  },
};

import { claudeCodeDialogs } from "./dialog-layouts.ts";
import { KEY_NAME } from "./key-name.ts";
import type { BuiltInAgent } from "./traits.ts";

const r = String.raw;
const SPINNER = "[·✢✳✶✻✽*]";

/** A longer paste reaches the model in tags that mark it as someone else's text. */
const PASTE_LIMIT = { chars: 800, lines: 3 };
const note = [{ hooks: [{ type: "command", command: "{ cat; echo; } >> {dir}/notes.jsonl" }] }];

/** Runs between one reply's tools and the next request to the model. A subagent's replies are not counted. */
const COUNT_REPLY = `[ -f {dir}/max-replies ] || exec cat >/dev/null
sed 's/"tool_calls":.*//' | grep '"agent_id":' >/dev/null && exit 0
left=$(($(cat {dir}/max-replies) - 1))
echo "$left" >{dir}/max-replies
[ "$left" -gt 0 ] || echo '{"continue":false,"stopReason":"The limit of --max-turns was reached."}'
`;
const countReply = [{ hooks: [{ type: "command", command: "/bin/sh {dir}/count-reply.sh" }] }];

/** Checked against 2.1.358. The composer stays up during a turn, and a draft in it hides the footer's hints. */
export const claudeCode: BuiltInAgent = {
  kind: "claude-code",
  label: "Claude Code",
  identity: {
    commands: ["claude", "claude-code"],
    paths: ["@anthropic-ai/claude-code", "claude/versions"],
    other_uses: ["mcp", "plugin", "update", "install"],
    titles: ["^✳ ", "^[◐◑◒◓] ", "Claude Code$"],
    screens: [
      r`^  (⏸|⏵⏵) \w+ \w+ on\b`,
      r`^[ ▐▛█▜▌▟▝▀]+Claude Code v\d`,
      "^  New MCP servers? found in this",
      "^ {1,3}(tab to amend · esc|(❯ |  )Yes, I trust this folder|(❯ |  )\\d. Tell Claude)",
    ],
    farewells: ["^claude( .*)? --resume( |$)", "^Resume this session with:$"],
    tool_env: [
      "CLAUDECODE",
      "CLAUDE_PID",
      "CLAUDE_PROJECT_DIR",
      "CLAUDE_CODE_ENTRYPOINT",
      "CLAUDE_CODE_CHILD_SESSION",
      "CLAUDE_CODE_SESSION_ID",
      "CLAUDE_CODE_SSE_PORT",
      "CLAUDE_CODE_EXECPATH",
      "CLAUDE_CODE_MESSAGING_*",
    ],
  },
  screen: {
    composers: [
      { top: "^─{3}", bottom: "^─{3}", prompt: "^([❯>]( |$)|(?=!))" },
      { top: r`^─+ ↑ \d+ more`, bottom: "^─{3}" },
    ],
    placeholders: ['^Try "[^"]*["…]$', "^Press up to edit queued mess"],
    dim_placeholders: true,
    chrome: [
      `^${SPINNER} `,
      "^  ⎿ +Tip: ",
      "^ +tmux (focus-events|detected)",
      "^[ ▐▛█▜▌▟▝▀]{9,12}(?<=[▐▛█▜▌▟▝▀].{0,11})",
      "^▎",
      "^  (❯ |  )/",
    ],
    details: [
      { zone: "history", match: r`^[ ▐▛█▜▌▟▝▀]{9,12}((Opus|Sonnet|Haiku) [\d.]+)` },
      { zone: "footer", match: r`^  (?:⏸|⏵⏵) (\w+ \w+) on\b` },
    ],
  },
  dialogs: claudeCodeDialogs,
  rules: [
    {
      name: "dialog-behind-draft",
      zone: "notice",
      match: "^ {1,3}Send or clear your message",
      with_draft: true,
      state: "needs-input",
    },
    {
      name: "dialog-behind-queue",
      zone: "notice",
      match: "^  Waiting for permission…$",
      state: "needs-input",
      reason: "permission",
    },
    { name: "dialog-over-composer", zone: "status", match: "^[─╌▔]{8}", state: "needs-input" },
    { name: "transcript", zone: "tail", match: "^  Showing detailed", state: "unknown", weak: true },
    { name: "sheet", zone: "dialog", match: "^[─▔]{8}", unless: "^(❯( |$)|!)", state: "needs-input" },
    {
      name: "interrupt-hint",
      zone: "footer",
      match: `(^ +|· )${KEY_NAME} to (interrupt|i[a-z]{0,8}…)`,
      state: "running",
    },
    { name: "side-question", zone: "notice", match: "(^ +|· )esc to close$", state: "needs-input" },
    { name: "closing-line", zone: "status", match: r`^✻ \p{L}+ for \d`, unless: "^✻ Waiting", state: "done" },
    {
      name: "spinner",
      zone: "status",
      match: r`^${SPINNER} (.*…|Waiting for \d|.*retrying in)`,
      state: "running",
    },
    // With reduced motion the spinner is the bullet of a reply.
    {
      name: "still-spinner",
      zone: "status",
      match: r`^● [^…]{1,60}…( \(| ⎿|$)`,
      state: "running",
      weak: true,
    },
    {
      name: "error",
      zone: "status",
      match: r`^∷ (?!Interrupted)|^[●⏺] API Error`,
      state: "done",
      reason: "error",
    },
    { name: "interrupted", zone: "status", match: "^∷ Interrupted", state: "done" },
    // A draft hides the footer's hint, and a menu of commands hides the spinner as well.
    {
      name: "reply-not-closed",
      zone: "status",
      match: "^([●⏺] |❯ (?!/)|$)",
      with_draft: true,
      state: "running",
      weak: true,
    },
    { name: "earlier-turn", zone: "history", match: "^([●⏺✻∷] |❯ (?!/))", state: "done", weak: true },
  ],
  signal: {
    format: "claude-status",
    dir: ".claude",
    dir_variable: "CLAUDE_CONFIG_DIR",
    file: "sessions/{pid}.json",
  },
  typing: { shell: "^!", piece: PASTE_LIMIT },
  transcript: {
    format: "claude",
    dir: ".claude",
    dir_variable: "CLAUDE_CONFIG_DIR",
    file: "projects/*/{id}.jsonl",
    folder: "projects/{cwd}",
  },
  // The hooks come as a plugin, since a second `--settings` would replace the caller's.
  run: {
    command: "claude",
    args: ["--plugin-dir", "{dir}/plugin"],
    files: {
      "plugin/.claude-plugin/plugin.json": JSON.stringify({ name: "cueloop-run" }),
      "plugin/hooks/hooks.json": JSON.stringify({
        hooks: { SessionStart: note, Stop: note, PostToolBatch: countReply },
      }),
      "count-reply.sh": COUNT_REPLY,
    },
    notes: "claude-hooks",
    // Plan mode would still run commands and write a plan. A repository's settings could bring hooks.
    read_only: {
      args: "--tools=Read,Grep,Glob --permission-mode dontAsk --strict-mcp-config --setting-sources user".split(
        " ",
      ),
    },
    refused_flags: `-p --print --output-format --input-format --include-partial-messages --json-schema --bare
      --safe-mode --no-session-persistence --bg --background --cloud --desktop --tmux --teleport --from-pr
      -r --resume -c --continue --session-id --fork-session`.split(/\s+/),
    print_only_flags:
      `--max-budget-usd --max-turns --task-budget --permission-prompts --permission-prompt-tool
      --allow-account-switch --forward-subagent-text --include-hook-events --replay-user-messages
      --resume-session-at --rewind-files`.split(/\s+/),
    reply_limit: "hooks",
    refused_settings: ["disableAllHooks"],
    model: ["--model", "{model}"],
    resume: ["--resume", "{id}"],
    fork: ["--resume", "{id}", "--fork-session"],
    session_id: ["--session-id", "{id}"],
    id: { from: "notes" },
    reset: "/clear",
    exact: "editor",
    paste_limit: PASTE_LIMIT,
  },
  traits: {
    marker: { variable: "CLAUDECODE", session: "CLAUDE_CODE_SESSION_ID" },
    hookEvents: {
      UserPromptSubmit: { state: "running" },
      PermissionRequest: { state: "needs-input", reason: "permission" },
      permission_prompt: { state: "needs-input", reason: "permission" },
      Stop: { state: "done" },
      StopFailure: { state: "done", reason: "error" },
    },
    socketSpeaksAsOtherSession: true,
  },
};

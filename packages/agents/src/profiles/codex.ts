import { codexDialogs } from "./dialog-layouts.ts";
import { KEY_NAME } from "./key-name.ts";
import type { BuiltInAgent } from "./traits.ts";

const r = String.raw;
/** With animations off this row has no bullet, and with no key bound to interrupting it has only the time. */
const STATUS_ROW = r`^[•◦] .*\(\d[\dhms ]* •[ …]|^([•◦] Working|\p{L}.*) \(\d[\dhms ]*[•)…]`;

/** Checked against 0.177.3. The status row goes once text streams, and its hint moves to the footer. */
export const codex: BuiltInAgent = {
  kind: "codex",
  label: "Codex",
  identity: {
    commands: ["codex"],
    paths: ["@openai/codex"],
    other_uses: ["app-server", "mcp-server", "mcp", "queue"],
    titles: [r`^\[ [!.] \] Action Required`],
    screens: [
      r`^  >_ OpenAI Codex \(v`,
      "^(› Ask Codex to do|  Welcome to Codex)",
      r`^(  Worked for [<\d][\dhms ]* • \d|■ Conversation interrupted - use /feedback)`,
      r`⚠ \d+ warnings? · f2 to view$`,
      "^  (tab to queue message|Trust this folder\\? Codex|Hooks need review|Implement this plan\\?|tab to add notes)",
      r`^[› ] \d\. No, and tell Codex`,
    ],
    farewells: [r`\bcodex resume [\da-f]{8}-`],
    tool_env: ["CODEX_THREAD_ID", "CODEX_SESSION_ID"],
  },
  screen: {
    composers: [
      { top: "^─{3}", bottom: "^─{3}", prompt: "^([›»]( |$)|(?=!))" },
      // Where the terminal tells its colours, a shade takes the place of the frame.
      { prompt: "^[›»]( |$)" },
    ],
    placeholders: ["^Ask Codex to do anything$"],
    dim_placeholders: true,
    chrome: ["^  Worked for ", "^  (└ )?Tip: ", STATUS_ROW, "^  >_ OpenAI Codex", "^     [~/]"],
    details: [
      { zone: "footer", match: r`^  ([\w.:/-]+( \w+)?) · [~/]` },
      { zone: "footer", match: r`\b(Plan mode)\b` },
    ],
  },
  dialogs: codexDialogs,
  rules: [
    {
      name: "keys-taken",
      zone: "footer",
      match: r`^  (reverse-i-search|Browsing\b)|\besc (· )?(back|cancel|close)\b|↑/?↓`,
      unless: r`^  \? / esc close`,
      state: "needs-input",
    },
    { name: "over-composer", zone: "frame", match: "─ {2}", state: "needs-input" },
    // A dialog that floats over the conversation leaves the composer drawn, but takes its hints away.
    {
      name: "floating",
      zone: "screen",
      match: r`^.{2,}  \S.* · esc (back|cancel|close)( {2}|$)`,
      unless: r`^  (← for agents|\? for short|${KEY_NAME} to (interrupt|queue))`,
      state: "needs-input",
    },
    {
      name: "interrupt-hint",
      zone: "footer",
      match: `(^ +|· )${KEY_NAME} to (interrupt|queue)`,
      state: "running",
    },
    { name: "closing-line", zone: "notice", match: r`^  Worked for [<\d][\dhms ]* • \d`, state: "done" },
    { name: "spinner", zone: "status", match: STATUS_ROW, state: "running" },
    {
      name: "queue",
      zone: "status",
      match: "^• (Messages to be submitted|Queued follow-up)",
      state: "running",
    },
    { name: "interrupted", zone: "status", match: "^■ Conversation interrupted", state: "done" },
    {
      name: "error",
      zone: "status",
      match: "^■ ",
      state: "done",
      reason: "error",
    },
    { name: "earlier-turn", zone: "history", match: "^([•■] |› (?!/))", state: "done", weak: true },
    { name: "action-required", zone: "title", match: r`^\[ [!.] \] Action Required`, state: "needs-input" },
    { name: "title-spinner", zone: "title", match: "^[⠁-⣿] ", state: "running" },
  ],
  typing: { shell: "^!", attachment: r`\.(png|jpe?g|gif|webp|bmp|tiff?)\W*$` },
  transcript: {
    format: "codex",
    dir: ".codex",
    dir_variable: "CODEX_HOME",
    file: "sessions/*/*/*/rollout-*-{id}*.jsonl",
  },
  // New hooks would open a dialog, and `notify` would replace the user's own, so the title names the conversation and
  // the transcript tells the rest. With `-c`, turns run in this process and not in the shared server.
  run: {
    command: "codex",
    args: ["-c", 'tui.terminal_title=["session-id"]'],
    tell_colours: false,
    // A command that one of the person's rules allows runs outside the sandbox, so a critic has no shell. It
    // then needs no work tree either, and cueloop's own folder has no settings or hooks to be trusted with.
    read_only: {
      reads_files: false,
      args: `--sandbox read-only --ask-for-approval never --disable shell_tool --disable hooks
        --cd {dir} -c projects={"{dir}"={trust_level="trusted"}}`.split(/\s+/),
    },
    refused_flags: "exec resume fork app-server --json --remote --cloud --last".split(" "),
    reply_limit: "late",
    refused_settings: ["terminal_title"],
    model: ["--model", "{model}"],
    resume: ["resume", "{id}"],
    fork: ["fork", "{id}"],
    id: { from: "title", match: r`^([\da-f]{8}-[\da-f-]{18,27})` },
    reset: "/clear",
    locks_past: true,
  },
  traits: {
    marker: { variable: "CODEX_THREAD_ID", session: "CODEX_THREAD_ID" },
    folderFlags: ["--cd", "-C"],
    folderVariables: ["CODEX_SQLITE_HOME"],
    hookEvents: {
      UserPromptSubmit: { state: "running" },
      PermissionRequest: { state: "needs-input", reason: "permission" },
      Stop: { state: "done" },
      Interrupt: { state: "done" },
    },
    sharedServer: { program: "codex[^/]*$", argument: "app-server" },
    boundByVariable: true,
    takesMessagesByCommand: true,
    stateFromTranscript: true,
    sandboxesShell: true,
  },
};

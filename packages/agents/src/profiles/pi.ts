import { PI_RUN_EXTENSION } from "../generated/run-plugins.ts";
import { piDialogs } from "./dialog-layouts.ts";
import type { BuiltInAgent } from "./traits.ts";

const r = String.raw;

/** Checked against 1.10.0. The composer and the dialogs lie between the same two rules; a dialog starts blank. */
export const pi: BuiltInAgent = {
  kind: "pi",
  label: "pi",
  identity: {
    commands: ["pi", "pi-agent"],
    paths: ["pi-coding-agent"],
    titles: ["^π( - |$)"],
    screens: [r`(^| )[\d.?]{1,5}%?/[\d.]{1,5}[kM] \(auto\)`, "^ ↑↓ navigate  enter select"],
    farewells: [r`\bpi --session `],
    tool_env: ["PI_SESSION_ID", "PI_SESSION_FILE"],
  },
  screen: {
    composers: [{ top: "^──", bottom: "^──", dialog_start: "^($| |>( |$))" }],
    margin: 1,
    chrome: ["^ Warning: ", r`^\[\w+\]$`],
    details: [{ zone: "footer", match: r`%/.*  (\S.*)$` }],
  },
  dialogs: piDialogs,
  rules: [
    { name: "framed", zone: "dialog", match: "^─{8}", state: "needs-input" },
    { name: "spinner", zone: "frame", match: "^── [⠁-⣿] ", state: "running" },
    {
      name: "error",
      zone: "status",
      match: r`^ Error: (\d{3}\b|.* (error|failed)\b)|use /bug to`,
      state: "done",
      reason: "error",
    },
    { name: "tokens-used", zone: "footer", match: r`^↑\d`, state: "done" },
  ],
  transcript: {
    format: "pi",
    dir: ".pi/agent",
    dir_variable: "PI_CODING_AGENT_DIR",
    file: "sessions/*/*_{id}.jsonl",
    moved_by: "session.dir|agent-dir",
  },
  run: {
    command: "pi",
    args: ["--extension", "{dir}/cueloop-run.js"],
    files: { "cueloop-run.js": PI_RUN_EXTENSION },
    notes: "entries",
    read_only: { args: ["--tools", "read,grep,find,ls", "--no-mcp", "--no-approve"] },
    refused_flags:
      "-p --print --mode --no-session --export -c --continue -r --resume --session --session-id --fork".split(
        " ",
      ),
    reply_limit: "hooks",
    model: ["--model", "{model}"],
    resume: ["--session", "{id}"],
    fork: ["--fork", "{id}"],
    session_id: ["--session-id", "{id}"],
    id: { from: "notes" },
    reset: "/new",
    exact: "swap",
    paste_limit: { chars: 800, lines: 8 },
  },
  traits: {
    hasExtension: true,
    hidesArguments: true,
    marker: { variable: "PI_SESSION_ID", session: "PI_SESSION_ID" },
  },
};

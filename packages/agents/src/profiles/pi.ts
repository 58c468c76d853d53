import type { ProfileInput } from "@cueloop/schema/internal";

const r = String.raw;

const EXTENSION = String.raw`import fs from "node:fs";
const note = (entry) => fs.appendFileSync("{dir}/notes.jsonl", JSON.stringify(entry) + "\n");

export default (pi) => {
  pi.on("session_start", (_, { sessionManager }) =>
    note({ type: "session", id: sessionManager.getSessionId(), transcript: sessionManager.getSessionFile() }),
  );
  pi.on("input", () => {
    if (!fs.existsSync("{dir}/prompt")) return { action: "continue" };
    const text = fs.readFileSync("{dir}/prompt", "utf8");
    fs.rmSync("{dir}/prompt");
    return { action: "transform", text };
  });
  pi.on("agent_settled", () => note({ type: "ended" }));
};
`;

/** Checked against 1.10.0. The composer and the dialogs lie between the same two rules; a dialog starts blank. */
export const pi: ProfileInput = {
  kind: "pi",
  label: "pi",
  identity: {
    commands: ["pi", "pi-agent"],
    paths: ["pi-coding-agent"],
    titles: ["^π( - |$)"],
    screens: [r`(^| )[\d.?]{1,5}%?/[\d.]{1,5}[kM] \(auto\)`, "^ ↑↓ navigate  enter select"],
    farewells: [r`\bpi --session `],
    tool_env: ["PI_SESSION_ID", "PI_SESSION_FILE"],
    marker_env: "PI_SESSION_ID",
    session_env: "PI_SESSION_ID",
  },
  screen: {
    composers: [{ top: "^──", bottom: "^──", dialog_start: "^($| |>( |$))" }],
    margin: 1,
    chrome: ["^ Warning: ", r`^\[\w+\]$`],
    details: [{ zone: "footer", match: r`%/.*  (\S.*)$` }],
  },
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
    files: { "cueloop-run.js": EXTENSION },
    notes: "entries",
    refused_flags:
      "-p --print --mode --no-session --export -c --continue -r --resume --session --session-id --fork".split(
        " ",
      ),
    model: ["--model", "{model}"],
    resume: ["--session", "{id}"],
    fork: ["--fork", "{id}"],
    session_id: ["--session-id", "{id}"],
    id: { from: "notes" },
    reset: "/new",
    exact: "swap",
    paste_limit: { chars: 800, lines: 8 },
  },
};

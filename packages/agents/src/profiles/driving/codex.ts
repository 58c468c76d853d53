import type { ProfileInput } from "@cueloop/schema/internal";

/**
 * New hooks would open a dialog, and `notify` would replace the user's own, so the title names the conversation and
 * the transcript tells the rest. With `-c`, turns run in this process and not in the shared server.
 */
export const codexDriving: Pick<ProfileInput, "transcript" | "run"> = {
  transcript: {
    format: "codex",
    dir: ".codex",
    dir_variable: "CODEX_HOME",
    file: "sessions/*/*/*/rollout-*-{id}*.jsonl",
  },
  run: {
    command: "codex",
    args: ["-c", 'tui.terminal_title=["session-id"]'],
    tell_colours: false,
    refused_flags: "exec resume fork app-server --json --remote --cloud --last".split(" "),
    model: ["--model", "{model}"],
    resume: ["resume", "{id}"],
    fork: ["fork", "{id}"],
    id: { from: "title", match: String.raw`^([\da-f]{8}-[\da-f-]{18,27})` },
    reset: "/clear",
    locks_past: true,
  },
};

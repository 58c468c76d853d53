import type { ProfileInput } from "@cueloop/schema/internal";

const note = [{ hooks: [{ type: "command", command: "{ cat; echo; } >> {dir}/notes.jsonl" }] }];

/** The hooks come as a plugin, since a second `--settings` would replace the caller's. */
export const claudeCodeDriving: Pick<ProfileInput, "transcript" | "run"> = {
  transcript: {
    format: "claude",
    dir: ".claude",
    dir_variable: "CLAUDE_CONFIG_DIR",
    file: "projects/*/{id}.jsonl",
    folder: "projects/{cwd}",
  },
  run: {
    command: "claude",
    args: ["--plugin-dir", "{dir}/plugin"],
    files: {
      "plugin/.claude-plugin/plugin.json": JSON.stringify({ name: "cueloop-run" }),
      "plugin/hooks/hooks.json": JSON.stringify({ hooks: { SessionStart: note, Stop: note } }),
    },
    notes: "claude-hooks",
    refused_flags: `-p --print --output-format --input-format --include-partial-messages --json-schema --bare
      --safe-mode --no-session-persistence --bg --background --cloud --desktop --tmux --teleport --from-pr
      -r --resume -c --continue --session-id --fork-session`.split(/\s+/),
    model: ["--model", "{model}"],
    resume: ["--resume", "{id}"],
    fork: ["--resume", "{id}", "--fork-session"],
    session_id: ["--session-id", "{id}"],
    id: { from: "notes" },
    reset: "/clear",
    exact: "editor",
    // A longer paste reaches the model in tags that mark it as someone else's text.
    paste_limit: { chars: 800, lines: 3 },
  },
};

import type { ProfileInput } from "@cueloop/schema/internal";

/** It takes no hooks for one launch, so its title says when a turn ends and its transcript how. */
export const geminiCliDriving: Pick<ProfileInput, "transcript" | "run" | "typing"> = {
  typing: { shell: "^!", mention: String.raw`(?<!\\)@(?=[^\s@])` },
  transcript: {
    format: "gemini",
    dir: ".gemini",
    home_variable: "GEMINI_CLI_HOME",
    file: "tmp/*/chats/session-*-{id8}.jsonl",
  },
  run: {
    command: "gemini",
    // With fewer colours its composer has no frame, and a draft no sure end.
    env: { COLORTERM: "truecolor" },
    unset_env: ["CI", "GITHUB_ACTIONS", "CONTINUOUS_INTEGRATION"],
    refused_flags:
      `-p --prompt -i --prompt-interactive -o --output-format --acp --experimental-acp --screen-reader
      -r --resume --session-id --session-file`.split(/\s+/),
    model: ["--model", "{model}"],
    resume: ["--resume", "{id}"],
    session_id: ["--session-id", "{id}"],
    id: { from: "command", command: "/stats", match: String.raw`Session ID: +([\da-f-]{36})` },
    title: { working: "^[✦⏲]", ready: "^◇" },
    reset: "/clear",
    reset_listed: "clear +Clear the screen",
    // Its picker lags behind the text, and shows only while the cursor is on the first line.
    command_end: "\n",
    enter_delay_ms: 50,
  },
};

import type { ProfileInput } from "@cueloop/schema/internal";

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

export const piDriving: Pick<ProfileInput, "transcript" | "run"> = {
  transcript: {
    format: "pi",
    dir: ".pi/agent",
    dir_variable: "PI_CODING_AGENT_DIR",
    file: "sessions/*/*_{id}.jsonl",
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

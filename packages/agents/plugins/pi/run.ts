/** The extension with which `cueloop run` starts pi. It notes what pi's transcript leaves out. */
import { note, takeExactPrompt } from "../notes.ts";
import type { Pi } from "./api.ts";

export default function cueloopRun(pi: Pi): void {
  pi.on("session_start", (_, { sessionManager }) => {
    note({ type: "session", id: sessionManager.getSessionId(), transcript: sessionManager.getSessionFile() });
  });
  pi.on("input", () => {
    const text = takeExactPrompt();
    return text === undefined ? { action: "continue" } : { action: "transform", text };
  });
  pi.on("agent_settled", () => note({ type: "ended" }));
}

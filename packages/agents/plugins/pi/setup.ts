/** The extension that `cueloop setup pi` installs. It reports pi's state, and gives it feedback as a follow-up. */
import { report, takeMessages } from "../feedback-socket.ts";
import type { Pi } from "./api.ts";

const kind = "pi";

export default function cueloop(pi: Pi): void {
  let isInteractive = false;
  let turnState: "running" | "done" = "done";

  function update(state: "running" | "done" | "needs-input"): void {
    if (isInteractive) report({ kind, state });
  }

  pi.on("session_start", (_, { hasUI, sessionManager }) => {
    isInteractive = hasUI;
    if (!isInteractive) return;
    takeMessages(async (text) => {
      if (!isInteractive) return false;
      pi.sendUserMessage(text, { deliverAs: "followUp" });
      return true;
    });
    const sessionId = sessionManager.getSessionId();
    report({ kind, state: "done", sessionId, transcript: sessionManager.getSessionFile() });
  });
  pi.on("session_shutdown", () => {
    isInteractive = false;
  });
  pi.on("agent_start", () => {
    turnState = "running";
    update(turnState);
  });
  pi.on("agent_settled", () => {
    turnState = "done";
    update(turnState);
  });
  pi.on("ui_prompt_start", () => update("needs-input"));
  pi.on("ui_prompt_end", () => update(turnState));
}

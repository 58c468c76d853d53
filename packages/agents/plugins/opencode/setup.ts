/** The plugin that `cueloop setup opencode` installs. It reports OpenCode's state, and gives it feedback as a prompt. */
import { report, reportedSessionId, takeMessages } from "../feedback-socket.ts";
import type { Plugin } from "./api.ts";

const kind = "opencode";

export const Cueloop: Plugin = async ({ client }) => {
  const subagents = new Set<string>();
  const dialogs = new Set<string>();
  const stateInTurn = () => (dialogs.size > 0 ? "needs-input" : "running");
  /** The conversation that was last prompted. Feedback goes there, with that prompt's mode and model. */
  let current: string | undefined;

  return {
    async "chat.message"({ sessionID, variant }, { message: { agent, model } }) {
      if (subagents.has(sessionID)) return;
      current = sessionID;
      takeMessages(async (text) => {
        const body = { agent, model, variant, parts: [{ type: "text" as const, text }] };
        const { error } = await client.session.promptAsync({ path: { id: sessionID }, body });
        return !error;
      });
      report({ kind, state: stateInTurn(), sessionId: sessionID });
    },
    async event({ event: { type, properties } }) {
      if (type === "session.created" && properties.info.parentID) subagents.add(properties.info.id);
      // One process can hold several instances of the plugin, and only the last one to be prompted reports.
      if (current === undefined || current !== reportedSessionId()) return;
      switch (type) {
        case "session.idle":
          if (properties.sessionID !== current) return;
          dialogs.clear();
          return report({ kind, state: "done" });
        case "permission.asked":
        case "question.asked":
          dialogs.add(properties.id);
          return report({ kind, state: stateInTurn() });
        case "permission.replied":
        case "permission.rejected":
        case "question.replied":
        case "question.rejected":
          if (dialogs.delete(properties.requestID)) report({ kind, state: stateInTurn() });
          return;
        default:
      }
    },
  };
};

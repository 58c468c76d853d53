/** The plugin with which `cueloop run` starts OpenCode. It notes all that another agent's transcript would hold. */
import fs from "node:fs";
import { isOverLimit, LAUNCH_FOLDER, note, OVER_LIMIT, takeExactPrompt } from "../notes.ts";
import type { Event, Message, Part, Plugin } from "./api.ts";

/** An OpenCode that is started by one of this one's tools inherits the plugin, and must stay out of the notes. */
function isFirstProcess(): boolean {
  const file = `${LAUNCH_FOLDER}/owner`;
  if (!fs.existsSync(file)) fs.writeFileSync(file, String(process.pid));
  return fs.readFileSync(file, "utf8") === String(process.pid);
}

/** Only a critic's launch lists the tools that it may use. */
function isAllowed(tool: string): boolean {
  const file = `${LAUNCH_FOLDER}/allowed-tools`;
  return !fs.existsSync(file) || fs.readFileSync(file, "utf8").split("\n").includes(tool);
}

export const CueloopRun: Plugin = async () => {
  if (!isFirstProcess()) return {};

  const subagents = new Set<string>();
  const replies = new Set<string>();
  const calls = new Set<string>();
  const dialogs = new Set<string>();
  /** The conversation whose turn is running. */
  let running: string | undefined;
  note({ type: "status", state: "idle" });

  function onPart(part: Part): void {
    const id = part.messageID;
    if (!replies.has(id)) return;
    if (part.type === "text" && part.time?.end && !part.synthetic) {
      note({ type: "reply", id, content: [{ type: "text", text: part.text }] });
    }
    if (part.type !== "tool" || part.state.status === "pending") return;
    const { callID, tool, state } = part;
    if (!calls.has(callID)) {
      note({
        type: "reply",
        id,
        content: [{ type: "tool_use", id: callID, name: tool, input: state.input }],
      });
    }
    calls.add(callID);
    if (state.status === "running") return;
    const isError = state.status === "error";
    note({
      type: "tool-result",
      toolId: callID,
      text: String(isError ? state.error : state.output),
      isError,
    });
  }

  function onMessage({ id, role, summary, time, tokens, cost, error }: Message): void {
    if (role !== "assistant" || summary) return;
    replies.add(id);
    if (!time.completed || error) return;
    const { input: inputTokens, output: outputTokens, cache } = tokens;
    const usage = { inputTokens, outputTokens, cacheReadTokens: cache.read, cacheWriteTokens: cache.write };
    note({ type: "usage", id, usage, cost });
  }

  function onEventInTurn({ type, properties }: Event): void {
    switch (type) {
      case "permission.asked":
      case "permission.v2.asked":
      case "question.asked":
      case "question.v2.asked":
        dialogs.add(properties.id);
        return note({ type: "status", state: "blocked" });
      case "permission.replied":
      case "permission.rejected":
      case "question.replied":
      case "question.rejected":
      case "permission.v2.replied":
      case "permission.v2.rejected":
      case "question.v2.replied":
      case "question.v2.rejected":
        dialogs.delete(properties.requestID);
        return note({ type: "status", state: dialogs.size > 0 ? "blocked" : "working" });
      case "message.updated":
        if (properties.info.sessionID === running) onMessage(properties.info);
        return;
      case "message.part.updated":
        if (properties.part.sessionID === running) onPart(properties.part);
        return;
      case "session.error": {
        const { sessionID, error } = properties;
        if (sessionID !== running) return;
        if (error?.name === "MessageAbortedError") return note({ type: "interrupted" });
        return note({ type: "error", message: error?.data?.message ?? error?.name ?? "Unknown error" });
      }
      case "session.idle":
        if (properties.sessionID !== running) return;
        running = undefined;
        note({ type: "ended" });
        return note({ type: "status", state: "idle" });
      default:
    }
  }

  return {
    async "chat.message"({ sessionID }, { parts }) {
      if (subagents.has(sessionID)) return;
      const typed = parts.filter((part) => part.type === "text").find((part) => !part.synthetic);
      if (typed) typed.text = takeExactPrompt() ?? typed.text;
      running = sessionID;
      for (const seen of [replies, calls, dialogs]) seen.clear();
      note({ type: "session", id: sessionID });
      note({ type: "prompt", text: typed?.text ?? "" });
      note({ type: "status", state: "working" });
    },
    async "tool.execute.before"({ tool }) {
      if (!isAllowed(tool))
        throw new Error(`The tool ${tool} is not allowed: this conversation may only read.`);
      if (isOverLimit(replies.size)) throw new Error(OVER_LIMIT);
    },
    async event({ event }) {
      if (event.type === "session.created") {
        const { id, parentID } = event.properties.info;
        if (parentID) subagents.add(id);
        else if (running === undefined) note({ type: "session", id });
      } else if (running !== undefined) onEventInTurn(event);
    },
  };
};

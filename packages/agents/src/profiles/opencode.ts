import type { ProfileInput } from "@cueloop/schema/internal";

const r = String.raw;

const PLUGIN = String.raw`import fs from "node:fs";
const note = (entry) => fs.appendFileSync("{dir}/notes.jsonl", JSON.stringify(entry) + "\n");
const status = (state) => note({ type: "status", state });

export const CueloopRun = async () => {
  // An OpenCode that one of its tools starts inherits this plugin, and must stay out of the notes.
  if (!fs.existsSync("{dir}/owner")) fs.writeFileSync("{dir}/owner", String(process.pid));
  if (fs.readFileSync("{dir}/owner", "utf8") !== String(process.pid)) return {};

  const children = new Set();
  const replies = new Set();
  const calls = new Set();
  const dialogs = new Set();
  let session;
  let running = false;
  status("idle");

  function onPart({ type, messageID: id, text, time, callID, tool, state, synthetic }) {
    if (!replies.has(id)) return;
    if (type === "text" && time?.end && !synthetic) note({ type: "reply", id, content: [{ type, text }] });
    if (type !== "tool" || state.status === "pending") return;
    if (!calls.has(callID)) {
      note({ type: "reply", id, content: [{ type: "tool_use", id: callID, name: tool, input: state.input }] });
    }
    calls.add(callID);
    if (state.status === "running") return;
    const isError = state.status === "error";
    note({ type: "tool-result", toolId: callID, text: String(isError ? state.error : state.output), isError });
  }

  function onMessage({ id, role, summary, time, tokens, cost, error }) {
    if (role !== "assistant" || summary) return;
    replies.add(id);
    if (!time.completed || error) return;
    const { input: inputTokens, output: outputTokens, cache } = tokens;
    const usage = { inputTokens, outputTokens, cacheReadTokens: cache.read, cacheWriteTokens: cache.write };
    note({ type: "usage", id, usage, cost });
  }

  return {
    async "chat.message"({ sessionID }, { parts }) {
      if (children.has(sessionID)) return;
      const part = parts.find(({ type, synthetic }) => type === "text" && !synthetic);
      if (part && fs.existsSync("{dir}/prompt")) {
        part.text = fs.readFileSync("{dir}/prompt", "utf8");
        fs.rmSync("{dir}/prompt");
      }
      session = sessionID;
      running = true;
      for (const seen of [replies, calls, dialogs]) seen.clear();
      note({ type: "session", id: session });
      note({ type: "prompt", text: part?.text ?? "" });
      status("working");
    },
    async event({ event: { type, properties } }) {
      const { info, part, error, id, requestID } = properties;
      if (type === "session.created" && info.parentID) children.add(info.id);
      else if (type === "session.created" && !running) note({ type: "session", id: info.id });
      if (!running) return;
      if (/^(permission|question)\./.test(type)) {
        if (type.endsWith(".asked")) dialogs.add(id);
        else dialogs.delete(requestID);
        return status(dialogs.size > 0 ? "blocked" : "working");
      }
      if ((properties.sessionID ?? (info ?? part)?.sessionID) !== session) return;
      if (type === "message.updated") onMessage(info);
      else if (type === "message.part.updated") onPart(part);
      else if (type === "session.error") {
        if (error?.name === "MessageAbortedError") note({ type: "interrupted" });
        else note({ type: "error", message: error?.data?.message ?? error?.name ?? "Unknown error" });
      } else if (type === "session.idle") {
        running = false;
        note({ type: "ended" });
        status("idle");
      }
    },
  };
};
`;

/** Checked against 1.19.5. Its pickers have no frame and float over the screen, composer and all. */
export const opencode: ProfileInput = {
  kind: "opencode",
  label: "OpenCode",
  identity: {
    commands: ["opencode", "opencode2"],
    paths: ["opencode-ai"],
    other_uses: ["serve", "web", "acp", "mcp", "upgrade"],
    titles: [r`^OC \| `, "^OpenCode$"],
    screens: ["^ +╹▀{8}", "^  ┃  △ Permission required", r`^     ▣  \w+ · `],
    farewells: [r`\bopencode -s ses_`],
    tool_env: ["OPENCODE", "OPENCODE_PID"],
    marker_env: "OPENCODE",
    folder_env: ["OPENCODE_CONFIG_DIR"],
  },
  screen: {
    composers: [{ gutter: "^ +┃(?! \\S)", bottom: "^ +╹▀{8}", label_rows: 1 }],
    placeholders: ['^Ask anything(…|\\.{3})( "[^"]*"?)?$'],
    shell_modes: ["^ +┃  Shell( {2}|$)"],
    chrome: ["^ +▣  ", "^ +┃ [/@].*┃$"],
    details: [{ zone: "frame", match: r`^ +┃  (\w+ · .*?)(  |$)` }],
  },
  rules: [
    {
      name: "permission",
      zone: "dialog",
      match: "^  ┃ +(△ |Allow once)",
      state: "needs-input",
      reason: "permission",
    },
    {
      name: "question",
      zone: "dialog",
      match: r`^  ┃ .*\b(dismiss|Type your own answer)|^  ┃  \d\. \[.\] `,
      state: "needs-input",
      reason: "question",
    },
    {
      name: "picker",
      zone: "screen",
      match: r`[^\s■⬝] {3,}esc(/\w+)?(?= {2}|$)`,
      centred: true,
      state: "needs-input",
    },
    { name: "progress-bar", zone: "footer", match: r`^ +([■⬝]|\[⋯\])`, state: "running" },
    { name: "earlier-turn", zone: "history", match: "^ +▣  ", state: "done" },
  ],
  typing: { attachment: r`\.(png|jpe?g|gif|webp|avif|svg|pdf)\W*$` },
  // Its conversations are in SQLite, so a plugin tells all that a transcript would.
  run: {
    command: "opencode",
    json_env: { OPENCODE_CONFIG_CONTENT: { plugin: ["file://{dir}/cueloop-run.js"] } },
    files: { "cueloop-run.js": PLUGIN },
    notes: "entries",
    refused_flags: "run serve acp --pure --mini --prompt --format -c --continue -s --session --fork".split(
      " ",
    ),
    model: ["--model", "{model}"],
    resume: ["--session", "{id}"],
    fork: ["--session", "{id}", "--fork"],
    id: { from: "first-prompt" },
    reset: "/new",
    interrupt: ["\x1b", "\x1b"],
    exact: "swap",
    paste_limit: { chars: 120, lines: 1 },
  },
};

/**
 * The pi extension and the OpenCode plugin. Each reports its agent's state as a hook would, and takes Messages on a
 * socket beside that report. They need no daemon, and no failure of theirs reaches the agent.
 */
import { MARK } from "./edit.ts";

const shared = (kind: string) => String.raw`// ${MARK}.
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";

const folder = path.resolve(process.env.CUELOOP_HOME || path.join(os.homedir(), ".cueloop"), "agents");
const fileOf = (ending) => path.join(folder, process.pid + ending);
/** A longer path would be cut short without a word. */
const MAX_SOCKET_PATH_BYTES = 103;
/** It outlives a reload of this file. "answers" says, for each key, whether its Message was taken. */
const own = (globalThis[Symbol.for("cueloop.inbox")] ??= { answers: new Map() });

function report(status) {
  own.status = { ...own.status, reason: undefined, ...status };
  const socket = own.server?.listening ? fileOf(".sock") : undefined;
  const entry = { v: 1, kind: "${kind}", pid: process.pid, at: Date.now(), socket, ...own.status };
  try {
    fs.writeFileSync(fileOf(".new"), JSON.stringify(entry), { mode: 0o600 });
    fs.renameSync(fileOf(".new"), fileOf(".json"));
  } catch {
    // cueloop then reads the screen.
  }
}

/** With no text it is a question, and a key that has been asked about is never taken afterwards. */
async function answer(line) {
  const { v, key, text } = JSON.parse(line);
  if (v !== 1) return "not-taken";
  if (!own.answers.has(key)) own.answers.set(key, typeof text === "string" && own.take(text));
  return (await own.answers.get(key)) ? "taken" : "not-taken";
}

function serve(socket) {
  let received = "";
  socket.setEncoding("utf8").on("error", () => {});
  socket.on("data", (text) => {
    received += text;
    if (!text.includes("\n")) return;
    answer(received).then((word) => socket.end(word + "\n"), () => socket.destroy());
  });
}

function isGone(pid) {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return error.code === "ESRCH";
  }
}

function listen() {
  if (own.server) return;
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of fs.readdirSync(folder)) {
      const pid = parseInt(name);
      if (pid === process.pid || isGone(pid)) fs.rmSync(path.join(folder, name), { force: true });
    }
    if (Buffer.byteLength(fileOf(".sock")) > MAX_SOCKET_PATH_BYTES) return;
    own.server = net.createServer(serve).on("error", () => {});
    own.server.listen(fileOf(".sock"), () => own.status && report(own.status)).unref();
  } catch {
    // cueloop then types its feedback.
  }
}
`;

export const PI_EXTENSION = `${shared("pi")}
export default (pi) => {
  let [isOn, isRunning] = [false, false];
  const update = (state) => isOn && report({ state: state ?? (isRunning ? "running" : "done") });

  pi.on("session_start", (_, { hasUI, sessionManager }) => {
    if (!(isOn = hasUI)) return;
    own.take = async (text) => {
      if (!isOn) return false;
      pi.sendUserMessage(text, { deliverAs: "followUp" });
      return true;
    };
    listen();
    report({ state: "done", sessionId: sessionManager.getSessionId(), transcript: sessionManager.getSessionFile() });
  });
  pi.on("session_shutdown", () => void (isOn = false));
  for (const event of ["agent_start", "agent_settled"]) {
    pi.on(event, () => {
      isRunning = event === "agent_start";
      update();
    });
  }
  pi.on("ui_prompt_start", () => void update("needs-input"));
  pi.on("ui_prompt_end", () => void update());
};
`;

export const OPENCODE_PLUGIN = `${shared("opencode")}
export const Cueloop = async ({ client }) => {
  const [children, dialogs] = [new Set(), new Set()];
  let current;

  return {
    // Feedback goes to the conversation that was last prompted, and keeps its mode and model.
    async "chat.message"({ sessionID, variant }, { message: { agent, model } }) {
      if (children.has(sessionID)) return;
      current = sessionID;
      own.take = async (text) => {
        const body = { agent, model, variant, parts: [{ type: "text", text }] };
        return !(await client.session.promptAsync({ path: { id: sessionID }, body })).error;
      };
      listen();
      report({ state: dialogs.size > 0 ? "needs-input" : "running", sessionId: sessionID });
    },
    async event({ event: { type, properties: { info, id, requestID, sessionID } = {} } }) {
      if (type === "session.created" && info.parentID) children.add(info.id);
      if (current === undefined || current !== own.status?.sessionId) return;
      if (type === "session.idle" && sessionID === current) {
        dialogs.clear();
        report({ state: "done" });
      } else if (/^(permission|question)[.](asked|replied|rejected)$/.test(type)) {
        if (type.endsWith(".asked")) dialogs.add(id);
        else if (!dialogs.delete(requestID)) return;
        report({ state: dialogs.size > 0 ? "needs-input" : "running" });
      }
    },
  };
};
`;

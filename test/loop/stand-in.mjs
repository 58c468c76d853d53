/**
 * An agent with no screen, run under an agent's name and told what to do over IPC. As pi or OpenCode it loads what
 * `cueloop setup` installed. As Claude Code it keeps a status file, a socket and a transcript.
 */
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const { HOME } = process.env;
/** As in a real agent, the turn starts a moment after its prompt was taken. */
const TURN_STARTS_MS = 300;
function got(prompt) {
  process.send({ prompt });
  void sleep(TURN_STARTS_MS)
    .then(() => turn(true))
    .then(() => process.send({ started: prompt }));
}
const load = (file) =>
  import(`data:text/javascript,${encodeURIComponent(fs.readFileSync(`${HOME}/${file}`, "utf8"))}`);

/** Each gives the way to start a turn (`true`) or end one. */
const AGENTS = {
  async pi() {
    const on = {};
    (await load(".pi/agent/extensions/cueloop.js")).default({
      on: (name, run) => (on[name] = run),
      sendUserMessage: got,
    });
    on.session_start({}, { hasUI: true, sessionManager: { getSessionId: () => "one", getSessionFile() {} } });
    return (busy) => on[busy ? "agent_start" : "agent_settled"]();
  },
  async opencode() {
    const promptAsync = async ({ path: { id }, body }) => {
      got(`${id} ${body.agent} ${body.parts[0].text}`);
      return {};
    };
    const hooks = await (
      await load(".config/opencode/plugins/cueloop.js")
    ).Cueloop({ client: { session: { promptAsync } } });
    return (busy) =>
      busy
        ? hooks["chat.message"]({ sessionID: "one" }, { message: { agent: "plan" } })
        : hooks.event({ event: { type: "session.idle", properties: { sessionID: "one" } } });
  },
  async claude() {
    for (const folder of ["sessions", "projects/demo"])
      fs.mkdirSync(`${HOME}/.claude/${folder}`, { recursive: true });
    const messagingSocketPath = `${HOME}/claude.sock`;
    async function serve(socket) {
      const line = {
        ...JSON.parse(await text(socket)),
        timestamp: new Date(),
        isMeta: true,
        origin: { kind: "peer" },
      };
      fs.appendFileSync(`${HOME}/.claude/projects/demo/one.jsonl`, `${JSON.stringify(line)}\n`);
      got(line.message.content);
    }
    const server = net.createServer((socket) => void serve(socket));
    await once(server.listen(messagingSocketPath), "listening");
    return (busy, sessionId = "one") => {
      const status = { pid: process.pid, status: busy ? "busy" : "idle", statusUpdatedAt: Date.now() };
      fs.writeFileSync(
        `${HOME}/.claude/sessions/${process.pid}.json`,
        JSON.stringify({ ...status, sessionId, messagingSocketPath }),
      );
    };
  },
};

const turn = await AGENTS[path.basename(process.argv[1])]?.();
async function obey({ run, options, busy, sessionId }) {
  if (!run) return process.send({ answer: (await turn(busy, sessionId), "") });
  const { stdout, stderr, status } = spawnSync(run[0], run.slice(1), { encoding: "utf8", ...options });
  process.send({ answer: status === 0 ? (stdout + stderr).trim() : `exit ${status}: ${stderr}` });
}
process.on("message", (order) => void obey(order));
process.on("disconnect", () => process.exit());
process.send({ answer: "" });

/**
 * Reports an agent's state in a file, as a hook would, and takes Messages on a socket beside that file. It needs no
 * daemon, and none of its failures reaches the agent.
 */
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import type { Signal } from "../src/signal.ts";

interface Status {
  kind: string;
  state: Signal["state"];
  sessionId?: string;
  transcript?: string;
}

/** An agent can reload its plugins, so this is kept on `globalThis`. Another release's plugin may have made it. */
interface ProcessState {
  /** For each key, whether its Message was taken. */
  answers: Map<unknown, boolean | Promise<boolean>>;
  status?: Status;
  server?: net.Server;
  take?: (text: string) => Promise<boolean>;
}

/** The system would silently cut a longer path short. */
const MAX_SOCKET_PATH_BYTES = 103;

const folder = path.resolve(process.env.CUELOOP_HOME || path.join(os.homedir(), ".cueloop"), "agents");
const fileOf = (ending: string) => path.join(folder, `${process.pid}${ending}`);
const globals = globalThis as Record<symbol, ProcessState | undefined>;
const shared: ProcessState = (globals[Symbol.for("cueloop.inbox")] ??= { answers: new Map() });

export const reportedSessionId = (): string | undefined => shared.status?.sessionId;

/** The fields that `status` leaves out keep their last values. */
export function report(status: Status): void {
  shared.status = { ...shared.status, ...status };
  const socket = shared.server?.listening ? fileOf(".sock") : undefined;
  const entry = { v: 1, pid: process.pid, at: Date.now(), socket, ...shared.status };
  try {
    fs.writeFileSync(fileOf(".new"), JSON.stringify(entry), { mode: 0o600 });
    fs.renameSync(fileOf(".new"), fileOf(".json"));
  } catch {
    // Without a report, cueloop reads the agent's screen.
  }
}

/** From now on each Message goes to `take`, which resolves to whether the agent accepted it. */
export function takeMessages(take: (text: string) => Promise<boolean>): void {
  shared.take = take;
  if (shared.server) return;
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of fs.readdirSync(folder)) {
      const pid = parseInt(name);
      if (pid === process.pid || isGone(pid)) fs.rmSync(path.join(folder, name), { force: true });
    }
    if (Buffer.byteLength(fileOf(".sock")) > MAX_SOCKET_PATH_BYTES) return;
    shared.server = net.createServer(serve).on("error", () => {});
    shared.server.listen(fileOf(".sock"), () => shared.status && report(shared.status)).unref();
  } catch {
    // Without a socket, cueloop types its feedback.
  }
}

/** A request with no text asks whether a key was taken. A key that has been asked about is never taken afterwards. */
async function answer(line: string): Promise<"taken" | "not-taken"> {
  const { v, key, text } = JSON.parse(line) as Record<string, unknown>;
  if (v !== 1) return "not-taken";
  if (!shared.answers.has(key)) {
    shared.answers.set(key, typeof text === "string" && (shared.take?.(text) ?? false));
  }
  return (await shared.answers.get(key)) ? "taken" : "not-taken";
}

function serve(socket: net.Socket): void {
  let received = "";
  socket.setEncoding("utf8").on("error", () => {});
  socket.on("data", (text: string) => {
    received += text;
    if (!text.includes("\n")) return;
    answer(received).then(
      (word) => socket.end(`${word}\n`),
      () => socket.destroy(),
    );
  });
}

function isGone(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** herdr 0.8.2's socket, as its documentation and source describe it. It refuses what that would refuse. */
import fs from "node:fs";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { onTestFinished } from "vitest";
import { tempDir } from "../temp-dir.ts";

interface Pane {
  pane_id: string;
  terminal_id: string;
  workspace_id: string;
  tab_id: string;
  agent_status: string;
  agent?: string;
  cwd?: string;
  label?: string;
  /** What is in its foreground. A line typed at the shell replaces the shell, a moment later. */
  argv: string[];
  /** A real process to report instead, which herdr reads from /proc. */
  pid?: number;
  /** Each line and prompt, byte for byte. */
  typed: string[];
  screen?: string;
}

type Params = Record<string, unknown>;
/** An error code to answer with, or `hang-up` to carry the request out and close without a word. */
type Fault = string;

export interface FakeHerdr {
  socketPath: string;
  /** The environment of a program in the first pane. */
  env: Record<string, string>;
  panes: Pane[];
  focused: string;
  /** The methods called, in order. */
  calls: string[];
  faults: Record<string, Fault | undefined>;
  /** The notifications that it showed. While this is unset they are turned off, as they are by default. */
  toasts?: string[];
  /** The same layout and pane ids, with new terminals that hold shells. */
  restart(): void;
}

const SHELL_START_MS = 150;
/** For each method, the type of each parameter. `?` marks an optional one. */
const PLACE = { cwd: "string?", env: "object?", focus: "boolean?" };
const SIGNATURES: Record<string, Record<string, string>> = {
  "tab.create": { workspace_id: "string?", label: "string?", ...PLACE },
  "pane.split": { target_pane_id: "string?", direction: "string", ratio: "number?", ...PLACE },
  "pane.get": { pane_id: "string" },
  "pane.process_info": { pane_id: "string" },
  "pane.read": { pane_id: "string", source: "string" },
  "pane.focus": { pane_id: "string" },
  "pane.close": { pane_id: "string" },
  "pane.send_input": { pane_id: "string", text: "string", keys: "object" },
  "notification.show": { title: "string", body: "string?" },
  "agent.prompt": { target: "string", text: "string" },
};

function refuse(code: string, message: string): never {
  throw Object.assign(new Error(message), { code });
}

function checkRequest(id: unknown, method: string, params: Params): void {
  const signature = SIGNATURES[method] ?? refuse("invalid_request", `unknown variant ${method}`);
  if (typeof id !== "string") refuse("invalid_request", "missing field id");
  for (const name of Object.keys({ ...signature, ...params })) {
    const wanted = signature[name] ?? "nothing";
    const fits = params[name] === undefined ? wanted.endsWith("?") : wanted.startsWith(typeof params[name]);
    if (!fits) refuse("invalid_request", `bad field ${name}`);
  }
}

const newTerminal = () => ({
  terminal_id: `term_${randomBytes(6).toString("hex")}`,
  agent_status: "unknown",
  agent: undefined,
  argv: ["-zsh"],
});

export async function aFakeHerdr(): Promise<FakeHerdr> {
  const socketPath = `${tempDir()}/herdr.sock`;
  let count = 0;
  const herdr: FakeHerdr = {
    socketPath,
    env: { HERDR_ENV: "1", HERDR_PANE_ID: "w1:p1", HERDR_WORKSPACE_ID: "w1", HERDR_SOCKET_PATH: socketPath },
    panes: [],
    focused: "w1:p1",
    calls: [],
    faults: {},
    restart: () => herdr.panes.forEach((pane) => Object.assign(pane, newTerminal())),
  };

  function addPane({ cwd, label, focus }: Params, tabId?: string): Pane {
    const number = (++count).toString(32).toUpperCase();
    const ids = { pane_id: `w1:p${number}`, workspace_id: "w1", tab_id: tabId ?? `w1:t${number}` };
    const pane = { ...ids, ...newTerminal(), cwd, label, typed: [] } as Pane;
    herdr.panes.push(pane);
    if (focus) herdr.focused = pane.pane_id;
    return pane;
  }
  addPane({});

  const find = (id: unknown, code = "pane_not_found") =>
    herdr.panes.find(({ pane_id }) => pane_id === id) ?? refuse(code, `pane ${String(id)} not found`);
  const describe = ({ argv: _argv, pid: _pid, typed: _typed, screen: _screen, ...pane }: Pane) => ({
    ...pane,
    focused: pane.pane_id === herdr.focused,
    revision: 1,
  });

  function carryOut(method: string, params: Params): object {
    if (method === "tab.create") {
      if ((params.workspace_id ?? "w1") !== "w1") refuse("workspace_not_found", "workspace not found");
      const pane = addPane(params);
      return { type: "tab_created", tab: { tab_id: pane.tab_id }, root_pane: describe(pane) };
    }
    if (method === "pane.split") {
      if (params.direction !== "right" && params.direction !== "down") refuse("invalid_request", "direction");
      const { tab_id } = find(params.target_pane_id ?? herdr.focused);
      return { type: "pane_info", pane: describe(addPane(params, tab_id)) };
    }
    if (method === "notification.show") {
      herdr.toasts?.push([params.title, params.body].join(": "));
      return {
        type: "notification_show",
        shown: !!herdr.toasts,
        reason: herdr.toasts ? "shown" : "disabled",
      };
    }
    const text = params.text as string;
    if (method === "agent.prompt") {
      const pane = find(params.target, "agent_not_found");
      if (!pane.agent) refuse("agent_not_found", `agent target ${pane.pane_id} not found`);
      if (text.trim() === "") refuse("empty_agent_prompt", "agent prompt must not be empty");
      if (pane.agent_status === "blocked") refuse("agent_blocked", "agent is blocked");
      pane.typed.push(text);
      return { type: "agent_prompted", agent: describe(pane) };
    }
    const pane = find(params.pane_id);
    switch (method) {
      case "pane.process_info": {
        const { pid } = pane;
        const argv = pid
          ? fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").filter(Boolean)
          : pane.argv;
        const foreground_processes = [{ pid: pid ?? 4242, name: argv[0], argv }];
        return { type: "pane_process_info", process_info: { pane_id: pane.pane_id, foreground_processes } };
      }
      case "pane.read":
        return {
          type: "pane_read",
          read: { pane_id: pane.pane_id, source: params.source, text: pane.screen ?? "" },
        };
      case "pane.send_input":
        if (JSON.stringify(params.keys) !== '["Enter"]') refuse("invalid_key", "unsupported key");
        pane.typed.push(text);
        setTimeout(() => (pane.argv = text.trim().split(" ")), SHELL_START_MS);
        return { type: "ok" };
      case "pane.close":
        herdr.panes.splice(herdr.panes.indexOf(pane), 1);
        return { type: "ok" };
      default:
        if (method === "pane.focus") herdr.focused = pane.pane_id;
        return { type: "pane_info", pane: describe(pane) };
    }
  }

  function answer(line: string): string {
    const { id, method, params } = JSON.parse(line) as { id: unknown; method: string; params: Params };
    herdr.calls.push(method);
    const fault = herdr.faults[method];
    try {
      checkRequest(id, method, params);
      if (fault && fault !== "hang-up") refuse(fault, "it was made to fail");
      const result = carryOut(method, params);
      return fault ? "" : `${JSON.stringify({ id, result })}\n`;
    } catch (error) {
      const { code, message } = error as Error & { code: string };
      return `${JSON.stringify({ id: code === "invalid_request" ? "" : id, error: { code, message } })}\n`;
    }
  }

  // One request to a connection.
  const server = createServer((socket) => {
    let received = "";
    socket.setEncoding("utf8").on("error", () => {});
    socket.on("data", (text: string) => {
      received += text;
      if (text.includes("\n") && socket.writable) socket.end(answer(received.split("\n", 1)[0] ?? ""));
    });
  });
  await once(server.listen(socketPath), "listening");
  onTestFinished(() => void server.close());
  return herdr;
}

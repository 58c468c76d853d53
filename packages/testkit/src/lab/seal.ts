/**
 * A network namespace that holds only loopback and the mock model. What runs in it has a scratch home and a made-up
 * environment, so it reaches no network and finds no account or key. It does not hide the file system.
 */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { labNode, labPath } from "./install.ts";

export interface Seal {
  /** The mock model, as seen from inside. */
  url: string;
  /** An argv that runs `argv` inside, as the same process. */
  enter(argv: string[], env: Record<string, string>): string[];
  /** Ends everything inside. */
  close(): void;
}

const SERVER = fileURLToPath(new URL("mock/server.ts", import.meta.url));
const PATH = [...labPath, "/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"].join(path.delimiter);
const NEEDS =
  "The lab needs Linux, unshare and nsenter (util-linux), ip (iproute2), and root or user namespaces.";

/** Of the caller's environment, only the terminal and the place in a test's own tmux get through. */
const WITH_TERMINAL =
  'exec env -i TERM="${TERM:-xterm-256color}" ${TMUX:+"TMUX=$TMUX" "TMUX_PANE=$TMUX_PANE"} "$@"';

function networkOf(pid: string | number | undefined): string | undefined {
  try {
    return fs.readlinkSync(`/proc/${pid}/ns/net`);
  } catch {
    // Not a process, gone by now, or someone else's.
    return undefined;
  }
}

/**
 * Agents detach helpers, which closing their terminal does not end, and an MCP server can start a daemon at the last
 * moment. The mock goes last, since the namespace's number is its own only while the mock holds it open.
 */
function endAllBeside(mock: ChildProcess): void {
  const network = mock.exitCode === null && mock.signalCode === null ? networkOf(mock.pid) : undefined;
  if (network === undefined || network === networkOf(process.pid)) return;
  const others = () =>
    fs
      .readdirSync("/proc")
      .filter((name) => /^\d+$/.test(name) && Number(name) !== mock.pid && networkOf(name) === network);
  for (let left = others(); left.length > 0; left = others()) {
    for (const pid of left) {
      try {
        process.kill(Number(pid), "SIGKILL");
      } catch {
        // It ended with its parent, a moment ago.
      }
    }
  }
  mock.kill("SIGKILL");
}

export async function openSeal(home: string, mockArgs: string[]): Promise<Seal> {
  const root = process.getuid?.() === 0;
  const script = ["sh", "-c", 'ip link set lo up && exec "$@"', "seal", labNode, SERVER, ...mockArgs];
  const mock = spawn("unshare", [...(root ? [] : ["--map-root-user"]), "--net", ...script], {
    env: { PATH },
  });
  const complaint = text(mock.stderr);
  const port = await Promise.race([
    once(createInterface(mock.stdout), "line").then(([line]) => Number(line)),
    once(mock, "close").then(() => complaint, String),
  ]);
  if (typeof port === "string") throw new Error(`The seal did not open: ${port.trim()}\n${NEEDS}`);

  const base = {
    PATH: `${home}/bin${path.delimiter}${PATH}`,
    HOME: home,
    USER: "dev",
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    XDG_RUNTIME_DIR: `${home}/run`,
    TMUX_TMPDIR: `${home}/run`,
  };
  for (const dir of ["bin", "run", "tmp"])
    fs.mkdirSync(path.join(home, dir), { recursive: true, mode: 0o700 });
  // Codex runs commands in a login shell, where the system's profile may replace the PATH.
  fs.writeFileSync(path.join(home, ".profile"), `export PATH=${JSON.stringify(base.PATH)}\n`);
  const nsenter = [
    "nsenter",
    `--target=${mock.pid}`,
    "--net",
    ...(root ? [] : ["--user", "--preserve-credentials"]),
  ];
  return {
    url: `http://127.0.0.1:${port}`,
    enter(argv, env) {
      const settings = Object.entries({ ...base, ...env }).map(([name, value]) => `${name}=${value}`);
      return [...nsenter, "sh", "-c", WITH_TERMINAL, "seal", ...settings, ...argv];
    },
    close: () => endAllBeside(mock),
  };
}

/** The ways of telling the person of an agent. An agent's text travels only as an argument or a variable. */
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { findProfile } from "@cueloop/agents";
import type { Settings } from "@cueloop/config/settings";
import { terminalOf } from "@cueloop/processes/internal";
import { errorCode, errorMessage, printableLine } from "@cueloop/schema";
import { describePaneState, desktopNotificationArgv } from "@cueloop/schema/internal";
import type { Tmux } from "@cueloop/tmux";
import type { HostedAgent } from "../agents/host.ts";

/** Long enough to play a sound or call a webhook. */
const COMMAND_TIMEOUT_MS = 30_000;
const MAX_BODY_CHARS = 200;

export interface Notice {
  agent: HostedAgent;
  host: string;
  /** Absent for an agent of this machine. */
  machine?: string;
}

export interface TmuxChannel {
  tmuxSocket: string;
  tmux: Pick<Tmux, "ringBell" | "showMessage">;
}

/** Resolves to what failed, and never rejects. */
export async function notify(
  news: readonly Notice[],
  { on, via, command }: Settings["notifications"],
  servers: TmuxChannel[],
): Promise<string[]> {
  const notices = news.filter(({ agent }) => on.some((wanted) => wanted === agent.state));
  if (notices.length === 0) return [];
  /** A Pane is told of on its own server, and any other agent on every server. */
  const onServers = (all: Notice[], tell: (tmux: TmuxChannel["tmux"], own: Notice[]) => Promise<void>) =>
    Promise.all(
      servers.map(async ({ tmuxSocket, tmux }) => {
        const own = all.filter((notice) => (paneOf(notice)?.tmuxSocket ?? tmuxSocket) === tmuxSocket);
        if (own.length > 0) await tell(tmux, own);
      }),
    );
  const channels = {
    async bell() {
      const hasRung = await Promise.all(notices.map(ringOwnTerminal));
      await onServers(
        notices.filter((_, at) => !hasRung[at]),
        (tmux) => tmux.ringBell(),
      );
    },
    // One message would replace another.
    tmux: () => onServers(notices, (tmux, own) => tmux.showMessage(own.map(titleOf).join("; "))),
    desktop: () => Promise.all(notices.map((notice) => run(desktopArgv(notice)))),
    command: () => command && Promise.all(notices.map((notice) => run(argvOf(command), variables(notice)))),
  };
  const failures = [...new Set(via), "command" as const].map(async (name) => {
    try {
      await channels[name]();
      return [];
    } catch (error) {
      return [printableLine(`The ${name} notification failed: ${errorMessage(error)}`)];
    }
  });
  return (await Promise.all(failures)).flat();
}

const paneOf = ({ agent, machine }: Notice) => (machine === undefined ? agent.inPane : undefined);

/** Resolves to whether it has rung. Nobody sits at the terminal of a conversation of `cueloop run`. */
async function ringOwnTerminal({ agent: { pid, inPane }, host, machine }: Notice): Promise<boolean> {
  if (pid === undefined || inPane || machine !== undefined || host === "run") return false;
  const terminal = await terminalOf(pid);
  if (!terminal) return false;
  const { O_WRONLY, O_NOCTTY, O_NONBLOCK } = fs.constants;
  // A terminal that has just closed, or is not reading, gets no bell.
  return fs.promises.writeFile(terminal, "\x07", { flag: O_WRONLY | O_NOCTTY | O_NONBLOCK }).then(
    () => true,
    () => false,
  );
}

export const titleOf = (notice: Notice) => [nameOf(notice), whatHappened(notice)].filter(Boolean).join(" · ");

const nameOf = ({ agent }: Notice) => printableLine(agent.chosenName ?? "");

/** People's commands may match this, so it keeps its form and has no name in front. */
function whatHappened(notice: Notice): string {
  const { agent, machine } = notice;
  const pane = paneOf(notice);
  const label = pane?.label ?? findProfile(agent.kind)?.label ?? agent.kind;
  const place = pane
    ? `${pane.workspaceLabel} (${pane.id})`
    : `${path.basename(agent.cwd) || "/"}${machine === undefined ? "" : ` on ${machine}`}`;
  return printableLine(`${label} in ${place}: ${describePaneState(agent)}`);
}

export const bodyOf = ({ agent: { excerpt = "" } }: Notice) =>
  printableLine(excerpt.replace(/\s+/g, " ").slice(0, MAX_BODY_CHARS));

const argvOf = (command: string | [string, ...string[]]): [string, ...string[]] =>
  typeof command === "string" ? ["/bin/sh", "-c", command] : command;

const desktopArgv = (notice: Notice) =>
  desktopNotificationArgv(process.platform, titleOf(notice), bodyOf(notice));

function variables(notice: Notice): NodeJS.ProcessEnv {
  const { agent, host, machine = "local" } = notice;
  const pane = paneOf(notice);
  return {
    CUELOOP_NOTIFY_TITLE: whatHappened(notice),
    CUELOOP_NOTIFY_NAME: nameOf(notice),
    CUELOOP_NOTIFY_BODY: bodyOf(notice),
    CUELOOP_NOTIFY_AGENT: agent.id,
    CUELOOP_NOTIFY_HOST: host,
    CUELOOP_NOTIFY_MACHINE: machine,
    CUELOOP_PANE_ID: pane?.id ?? "",
    CUELOOP_PANE_STATE: agent.state,
    CUELOOP_PANE_REASON: agent.reason ?? "",
    CUELOOP_PANE_AGENT: agent.kind,
    CUELOOP_PANE_CWD: agent.cwd,
    CUELOOP_TMUX_SOCKET: pane?.tmuxSocket ?? "",
  };
}

function run([program, ...args]: [string, ...string[]], env: NodeJS.ProcessEnv = {}): Promise<void> {
  return new Promise((resolve, reject) => {
    // In a group of its own, so that a time-out ends what a shell has started too.
    const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: "ignore", detached: true });
    const timer = setTimeout(() => {
      reject(new Error(`${program} was ended after ${COMMAND_TIMEOUT_MS / 1000} s.`));
      try {
        if (child.pid) process.kill(-child.pid, "SIGKILL");
      } catch {
        // It has just ended by itself.
      }
    }, COMMAND_TIMEOUT_MS).unref();
    child.on("error", (error) => {
      clearTimeout(timer);
      reject(errorCode(error) === "ENOENT" ? new Error(`${program} is not on the daemon's PATH.`) : error);
    });
    child.on("exit", (code, signal) => {
      clearTimeout(timer);
      if (code === 0) resolve();
      else reject(new Error(`${program} exited with ${code ?? signal}.`));
    });
    child.unref();
  });
}

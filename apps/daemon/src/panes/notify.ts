/** Tells the person of Panes that want them. Text from a Pane travels only as an argument or a variable. */
import { spawn } from "node:child_process";
import type { Settings } from "@cueloop/config/settings";
import { errorCode, errorMessage, type Pane, printableLine } from "@cueloop/schema";
import { describePaneState, desktopNotificationArgv } from "@cueloop/schema/internal";
import type { Tmux } from "@cueloop/tmux";

/** Long enough to play a sound or call a webhook. */
const COMMAND_TIMEOUT_MS = 30_000;
const MAX_BODY_CHARS = 200;

/** Resolves to what failed, and never rejects. */
export async function notify(
  news: readonly Pane[],
  { on, via, command }: Settings["notifications"],
  tmux: Tmux,
): Promise<string[]> {
  const panes = news.filter(({ state }) => on.some((wanted) => wanted === state));
  if (panes.length === 0) return [];
  const channels = {
    bell: () => tmux.ringBell(),
    // One message would replace another.
    tmux: () => tmux.showMessage(panes.map(titleOf).join(" · ")),
    desktop: () => Promise.all(panes.map((pane) => run(desktopArgv(pane)))),
    command: () => command && Promise.all(panes.map((pane) => run(argvOf(command), variables(pane, tmux)))),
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

const titleOf = (pane: Pane) =>
  `${pane.agent.label} in ${pane.workspaceLabel} (${pane.id}): ${describePaneState(pane)}`;

const bodyOf = ({ excerpt = "" }: Pane) => excerpt.replace(/\s+/g, " ").slice(0, MAX_BODY_CHARS);

const argvOf = (command: string | [string, ...string[]]): [string, ...string[]] =>
  typeof command === "string" ? ["/bin/sh", "-c", command] : command;

const desktopArgv = (pane: Pane) => desktopNotificationArgv(process.platform, titleOf(pane), bodyOf(pane));

function variables(pane: Pane, tmux: Tmux): NodeJS.ProcessEnv {
  return {
    CUELOOP_NOTIFY_TITLE: titleOf(pane),
    CUELOOP_NOTIFY_BODY: bodyOf(pane),
    CUELOOP_PANE_ID: pane.id,
    CUELOOP_PANE_STATE: pane.state,
    CUELOOP_PANE_REASON: pane.reason ?? "",
    CUELOOP_PANE_AGENT: pane.agent.kind,
    CUELOOP_PANE_CWD: pane.cwd,
    CUELOOP_TMUX_SOCKET: tmux.socketPath,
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

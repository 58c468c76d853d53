import { execFileSync, spawnSync } from "node:child_process";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import { findProgram } from "./programs.ts";
import { tempDir } from "./temp-dir.ts";

/** A test may narrow its PATH to the system's folders, where a Mac has no tmux. */
const TMUX = findProgram("tmux") ?? "tmux";
let version: string | undefined;
const isTmux32 = () => (version ??= execFileSync(TMUX, ["-V"], { encoding: "utf8" })).startsWith("tmux 3.2");

export interface TestPane {
  id: string;
  /** Presses keys by their tmux names: `j`, `Enter`, `C-j`. */
  press(...keys: string[]): void;
  type(text: string): void;
  paste(text: string): void;
  resize(cols: number, rows: number): void;
  screen(options?: { colour?: boolean }): string;
  /** Waits until the screen shows this. */
  shows(expected: string | RegExp): Promise<void>;
  /** Expands a tmux format for this pane. */
  format(format: string): string;
}

export interface TestTmux {
  socket: string;
  run(...args: string[]): string;
  /** Starts a program in a session of its own. */
  open(argv: string[], options?: { cwd?: string; cols?: number; rows?: number }): TestPane;
}

/** A tmux server with no user config, ended with the test. Its panes inherit `env`. */
export function aTmuxServer(env: NodeJS.ProcessEnv = { PATH: process.env.PATH }): TestTmux {
  const socket = path.join(tempDir(), "tmux.sock");
  const base = ["-u", "-f", "/dev/null", "-S", socket];
  const options = { env: { LANG: "C.UTF-8", ...env }, encoding: "utf8", stdio: "pipe" } as const;
  const run = (...args: string[]) => execFileSync(TMUX, [...base, ...args], options);
  onTestFinished(() => void spawnSync(TMUX, [...base, "kill-server"], options));

  function open(argv: string[], { cwd = "/", cols = 100, rows = 30 } = {}): TestPane {
    const size = ["-x", String(cols), "-y", String(rows)];
    const id = run("new-session", "-d", "-P", "-F", "#{pane_id}", ...size, "-c", cwd, "--", ...argv).trim();
    // tmux 3.2 gives a detached session 80 columns, whatever was asked for.
    if (isTmux32()) run("resize-window", "-t", id, ...size, ";", "set", "-wu", "-t", id, "window-size");
    const send = (text: string, ...flags: string[]) =>
      void execFileSync(TMUX, [...base, "load-buffer", "-", ";", "paste-buffer", "-d", ...flags, "-t", id], {
        ...options,
        input: text,
      });
    const pane: TestPane = {
      id,
      press: (...keys) => void run("send-keys", "-t", id, ...keys),
      type: (text) => send(text, "-r"),
      paste: (text) => send(text, "-p"),
      resize: (x, y) => void run("resize-window", "-t", id, "-x", String(x), "-y", String(y)),
      screen: ({ colour = false } = {}) => run("capture-pane", "-p", ...(colour ? ["-e"] : []), "-t", id),
      shows: (expected) => expect.poll(() => pane.screen()).toMatch(expected),
      format: (format) => run("display-message", "-p", "-t", id, format).trimEnd(),
    };
    return pane;
  }

  return { socket, run, open };
}

/** Takes over the terminal, and gives it back on every way out: a return, an exit, a crash or a suspend. */
import fs from "node:fs";
import type { Readable, Writable } from "node:stream";
import tty from "node:tty";
import type { Settings } from "@cueloop/config/settings";
import { CueloopError } from "@cueloop/schema";
import type { Row, Size } from "../text/row.ts";
import { type Input, inputReader, keyOf } from "./input.ts";
import { paintFrame } from "./paint.ts";
import { ASK_BACKGROUND, parseBackground, themeFor, type ThemeOptions } from "./theme.ts";

/** The alternate screen, no wrapping at the edge, and bracketed paste. */
const ENTER = "\x1b[?1049h\x1b[?7l\x1b[?2004h";
const MOUSE = "\x1b[?1002h\x1b[?1006h";
const LEAVE = "\x1b[?1006l\x1b[?1002l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

export type TerminalEvent = Input | { type: "resize" } | { type: "ending"; signal: NodeJS.Signals };

export interface Terminal {
  hasColour: boolean;
  size(): Size;
  paint(rows: Row[]): void;
  /** Replaces the listener. */
  listen(listener: (event: TerminalEvent) => void): void;
  /** Leaves the terminal to another program for a while. `run` is given the descriptor that keys come from. */
  lend(run: (keyboard: number | "ignore") => Promise<void>): Promise<void>;
  close(): void;
}

/** A terminal other than this process's own, such as a headless one. */
export interface Device {
  keyboard: Readable & { setRawMode?(raw: boolean): unknown };
  /** The display must emit `resize` when its size changes. */
  display: Writable & { columns: number; rows: number };
  env: NodeJS.ProcessEnv;
}

/** Keys come from the controlling terminal when stdin is a pipe, as in `git diff | cueloop diff -`. */
function openKeyboard(): tty.ReadStream {
  try {
    return tty.isatty(0) ? process.stdin : new tty.ReadStream(fs.openSync("/dev/tty", "r"));
  } catch (cause) {
    throw new CueloopError("no_terminal", "There is no terminal to read keys from.", {
      hint: "Run this in a terminal, or pass --no-tui.",
      cause,
    });
  }
}

export async function withTerminal<T>(
  settings: Settings,
  device: Device | undefined,
  run: (terminal: Terminal) => Promise<T>,
): Promise<T> {
  const terminal = openTerminal(settings, device);
  try {
    return await run(terminal);
  } finally {
    terminal.close();
  }
}

function openTerminal({ ui, theme: colours }: Settings, device?: Device): Terminal {
  let keyboard: Device["keyboard"] = device?.keyboard ?? openKeyboard();
  const stdout: Device["display"] = device?.display ?? process.stdout;
  const { env } = device ?? process;
  const options: ThemeOptions = { theme: ui.theme, colours, env };
  let theme = themeFor(options);
  let listener: (event: TerminalEvent) => void = () => {};
  let shown: string[] = [];
  let active = false;
  let closed = false;
  /** True while reading the keys that were typed when another program had the terminal. */
  let readingLeftovers = false;

  function enter(): void {
    keyboard.setRawMode?.(true);
    stdout.write(ui.mouse ? ENTER + MOUSE : ENTER);
    active = true;
  }

  function leave(): void {
    if (!active) return;
    active = false;
    stdout.write(LEAVE);
    keyboard.setRawMode?.(false);
  }

  function repaint(): void {
    shown = [];
    listener({ type: "resize" });
  }

  /** Node has a stale size after this process was stopped, since the shell got the SIGWINCH. */
  function redraw(): void {
    if (!device) process.emit("SIGWINCH", "SIGWINCH");
    repaint();
  }

  function comeBack(): void {
    readingLeftovers = true;
    // The event loop reads what is waiting between these two turns.
    setImmediate(() => setImmediate(() => (readingLeftovers = false)));
    redraw();
  }

  function suspend(): void {
    leave();
    // The signal goes to the whole process group, as the terminal's would. `kill` returns when the shell continues us.
    process.off("SIGTSTP", suspend).kill(0, "SIGTSTP");
    process.on("SIGTSTP", suspend);
    enter();
    comeBack();
  }

  const reader = inputReader(
    (input) => {
      const key = keyOf(input);
      // Tab chooses approval, so a Tab that was meant for an editor or a shell is dropped.
      if (readingLeftovers && (key === "tab" || key === "shift+tab")) return;
      if (key === "ctrl+z") suspend();
      else if (key === "ctrl+l") redraw();
      else listener(input);
    },
    (report) => {
      theme = themeFor({ ...options, background: parseBackground(report) });
      repaint();
    },
  );
  const read = (text: string) => reader.push(text);
  const end = (signal: NodeJS.Signals) => {
    // While another program has the terminal, SIGINT and SIGQUIT come from keys that are meant for it.
    if (active || (signal !== "SIGINT" && signal !== "SIGQUIT")) listener({ type: "ending", signal });
  };
  const hangUp = () => end("SIGHUP");

  function takeKeys(): void {
    keyboard.setEncoding("utf8").on("data", read).on("end", hangUp).off("error", hangUp).on("error", hangUp);
    keyboard.resume();
    process.on("SIGTSTP", suspend);
    enter();
  }

  function releaseKeys(): void {
    leave();
    keyboard.off("data", read).off("end", hangUp).pause();
    if (!device && keyboard !== process.stdin) keyboard.destroy();
    process.off("SIGTSTP", suspend);
  }

  // The error listeners stay after close: a terminal that has gone fails the last writes too.
  stdout.on("resize", repaint).on("error", hangUp);
  process.on("SIGCONT", redraw).on("exit", leave).on("uncaughtExceptionMonitor", leave);
  for (const signal of ENDING_SIGNALS) process.on(signal, end);
  takeKeys();
  if (!env.NO_COLOR && ui.theme !== "terminal" && env.TERM !== "linux") stdout.write(ASK_BACKGROUND);

  return {
    hasColour: !env.NO_COLOR,
    size: () => ({ cols: stdout.columns || 80, rows: stdout.rows || 24 }),
    listen: (next) => (listener = next),
    paint(rows) {
      if (!active) return;
      const { output, painted } = paintFrame(rows, shown, theme);
      shown = painted;
      stdout.write(output);
    },
    async lend(run) {
      releaseKeys();
      const descriptor = device ? "ignore" : tty.isatty(0) ? 0 : fs.openSync("/dev/tty", "r+");
      try {
        await run(descriptor);
      } finally {
        if (descriptor !== 0 && descriptor !== "ignore") fs.closeSync(descriptor);
        if (!closed) {
          keyboard = device?.keyboard ?? openKeyboard();
          takeKeys();
          comeBack();
        }
      }
    },
    close() {
      closed = true;
      listener = () => {};
      releaseKeys();
      reader.close();
      stdout.off("resize", repaint);
      process.off("SIGCONT", redraw).off("exit", leave).off("uncaughtExceptionMonitor", leave);
      for (const signal of ENDING_SIGNALS) process.off(signal, end);
    },
  };
}

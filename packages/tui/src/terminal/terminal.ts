/** Takes over the terminal, and gives it back on every way out: a return, an exit, a crash or a suspend. */
import fs from "node:fs";
import tty from "node:tty";
import { CueloopError } from "@cueloop/schema";
import type { Row, Size } from "../text/row.ts";
import { type Input, inputReader } from "./input.ts";
import { paintFrame } from "./paint.ts";

/** The alternate screen, no wrapping at the edge, bracketed paste, and the mouse. */
const ENTER = "\x1b[?1049h\x1b[?7l\x1b[?2004h\x1b[?1002h\x1b[?1006h";
const LEAVE = "\x1b[?1006l\x1b[?1002l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

export type TerminalEvent = Input | { type: "resize" } | { type: "ending"; signal: NodeJS.Signals };

export interface Terminal {
  size(): Size;
  paint(rows: Row[]): void;
  /** Replaces the listener. */
  listen(listener: (event: TerminalEvent) => void): void;
  close(): void;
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

export function openTerminal(): Terminal {
  const keyboard = openKeyboard();
  const { stdout } = process;
  const colour = !process.env.NO_COLOR;
  let listener: (event: TerminalEvent) => void = () => {};
  let shown: string[] = [];
  let active = false;

  function enter(): void {
    keyboard.setRawMode(true);
    stdout.write(ENTER);
    active = true;
  }

  function leave(): void {
    if (!active) return;
    active = false;
    stdout.write(LEAVE);
    keyboard.setRawMode(false);
  }

  function repaint(): void {
    shown = [];
    listener({ type: "resize" });
  }

  function suspend(): void {
    leave();
    // To the whole group, as the terminal would have sent it. This returns when the shell continues us.
    process.off("SIGTSTP", suspend).kill(0, "SIGTSTP");
    process.on("SIGTSTP", suspend);
    enter();
    repaint();
  }

  const reader = inputReader((input) => {
    if (input.type === "key" && input.key === "ctrl+z") suspend();
    else if (input.type === "key" && input.key === "ctrl+l") repaint();
    else listener(input);
  });
  const read = (text: string) => reader.push(text);
  const end = (signal: NodeJS.Signals) => listener({ type: "ending", signal });
  const hangUp = () => end("SIGHUP");

  // The error listeners stay after close: a terminal that has gone fails the last writes too.
  stdout.on("resize", repaint).on("error", hangUp);
  keyboard.setEncoding("utf8").on("data", read).on("end", hangUp).on("error", hangUp).resume();
  process.on("exit", leave).on("uncaughtExceptionMonitor", leave).on("SIGTSTP", suspend);
  for (const signal of ENDING_SIGNALS) process.on(signal, end);
  enter();

  return {
    size: () => ({ cols: stdout.columns || 80, rows: stdout.rows || 24 }),
    listen: (next) => (listener = next),
    paint(rows) {
      if (!active) return;
      const { output, painted } = paintFrame(rows, shown, colour);
      shown = painted;
      stdout.write(output);
    },
    close() {
      listener = () => {};
      leave();
      reader.close();
      stdout.off("resize", repaint);
      keyboard.off("data", read).pause();
      if (keyboard !== process.stdin) keyboard.destroy();
      process.off("exit", leave).off("uncaughtExceptionMonitor", leave).off("SIGTSTP", suspend);
      for (const signal of ENDING_SIGNALS) process.off(signal, end);
    },
  };
}

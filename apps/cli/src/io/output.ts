/** Results go to stdout and all else to stderr. No control code from someone's text reaches a terminal. */
import fs from "node:fs";
import { isatty } from "node:tty";
import { CueloopError, errorCode, errorMessage, printable } from "@cueloop/schema";
import { encodeBytes, replaceControlCodes } from "@cueloop/schema/internal";

const FULL_PIPE_PAUSE_MS = 2;

let hasStatus = false;

/** Shows a status line on stderr. The next status, or any other output, replaces it. */
export function showStatus(text: string): void {
  try {
    if (text || hasStatus) fs.writeSync(2, `\r\x1b[K${text}`);
  } catch {
    // The terminal is full or gone, and a status line is not worth failing for.
  }
  hasStatus = text !== "";
}

/** Returns once every byte has been taken, so that what was printed can be acknowledged. */
function writeAll(descriptor: number, data: string | Uint8Array): void {
  showStatus("");
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let written = 0; written < bytes.length;) {
    try {
      written += fs.writeSync(descriptor, bytes, written);
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, FULL_PIPE_PAUSE_MS);
    }
  }
}

const asLines = (text: string) => printable(text.endsWith("\n") ? text : `${text}\n`);

export function print(text: string): void {
  writeAll(1, asLines(text));
}

export function printBytes(bytes: Buffer): void {
  writeAll(1, bytes);
}

/** Prints the text byte for byte, for a program to read. On a terminal, control codes are made visible instead. */
export function printExactly(text: string): void {
  if (isatty(1) && asLines(text) !== text) return print(text);
  writeAll(1, encodeBytes(text));
}

export function printJson(value: unknown, indent = 2): void {
  // JSON leaves some codes as they are, though a terminal would act on them.
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeAll(1, `${replaceControlCodes(JSON.stringify(value, null, indent), escape)}\n`);
}

export function say(text: string): void {
  try {
    writeAll(2, asLines(text));
  } catch {
    // Stderr is closed, which is no reason to fail.
  }
}

/** Says that something is amiss, and on the next line what to do about it. */
export function warn(message: string, hint?: string): void {
  say(hint ? `cueloop: ${message}\n${hint}` : `cueloop: ${message}`);
}

export const hintOf = (error: unknown) => (error instanceof CueloopError ? error.hint : undefined);

/** Reports a failure that does not end the command. A closed pipe is not reported. */
export function warnOf(error: unknown): void {
  if (errorCode(error) !== "EPIPE") warn(errorMessage(error), hintOf(error));
}

/** Runs git for an output of megabytes. Git writes 4 KB at a time, and through a pipe each write would wake Node. */
import fs from "node:fs";
import path from "node:path";
import { git } from "./run-git.ts";
import { cannotWrite, type Scratch } from "./scratch.ts";

const LOOK_EVERY_MS = 4;

interface Options {
  input?: string;
  /** Ends git and rejects with `error()` soon after it has printed more than `bytes`. */
  limit?: { bytes: number; error: () => Error };
  /** Called once, if git is still running when it has printed `end`, with all that came before that. */
  head?: { end: string; take: (head: Buffer) => void };
}

let outputs = 0;

export async function gitToFile(scratch: Scratch, args: string[], options: Options): Promise<Buffer> {
  const { input, limit } = options;
  let { head } = options;
  const output = open(path.join(scratch.dir, `output-${outputs++}`));
  const tooLarge = new AbortController();
  let searched = 0;

  function size(): number {
    const bytes = fs.fstatSync(output).size;
    if (limit && bytes > limit.bytes) tooLarge.abort(limit.error());
    return bytes;
  }
  function read(from: number, to: number): Buffer {
    const bytes = Buffer.allocUnsafe(to - from);
    return bytes.subarray(0, fs.readSync(output, bytes, 0, bytes.length, from));
  }
  function look(): void {
    const bytes = size();
    if (!head || bytes < head.end.length) return;
    const at = read(searched, bytes).indexOf(head.end);
    if (at < 0) return void (searched = bytes - head.end.length);
    head.take(read(0, searched + at));
    head = undefined;
  }

  const timer = setInterval(look, LOOK_EVERY_MS);
  try {
    await git(scratch, args, { input, output, signal: tooLarge.signal });
    const bytes = size();
    tooLarge.signal.throwIfAborted();
    return read(0, bytes);
  } finally {
    clearInterval(timer);
    fs.closeSync(output);
  }
}

/** The file has no name, so not even a killed process leaves the diff behind. */
function open(file: string): number {
  try {
    const descriptor = fs.openSync(file, "wx+", 0o600);
    fs.unlinkSync(file);
    return descriptor;
  } catch (error) {
    return cannotWrite(error);
  }
}

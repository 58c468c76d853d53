/** Runs git for an output of megabytes. Git writes 4 KB at a time, and through a pipe each write would wake Node. */
import fs from "node:fs";
import path from "node:path";
import { git } from "./run-git.ts";
import { cannotWrite, type Scratch } from "./scratch.ts";

const LOOK_EVERY_MS = 4;
const GROWTH = 16;
const MAX_SPARE_BYTES = 16 * 2 ** 20;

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
  let [buffer, filled] = [Buffer.alloc(0), 0];

  /** Reads while git works, which leaves little to read when it is done. Room that is never filled costs nothing. */
  function catchUp(): Buffer {
    const { size } = fs.fstatSync(output);
    if (limit && size > limit.bytes) tooLarge.abort(limit.error());
    else if (size > filled) {
      if (size > buffer.length) {
        const larger = Buffer.allocUnsafeSlow(Math.min(size * GROWTH, size + MAX_SPARE_BYTES));
        buffer.copy(larger, 0, 0, filled);
        buffer = larger;
      }
      filled += fs.readSync(output, buffer, filled, size - filled, filled);
    }
    return buffer.subarray(0, filled);
  }
  function look(): void {
    const from = Math.max(0, filled - (head?.end.length ?? 0));
    const printed = catchUp();
    const at = head ? printed.indexOf(head.end, from) : -1;
    if (at < 0) return;
    head?.take(printed.subarray(0, at));
    head = undefined;
  }

  const timer = setInterval(look, LOOK_EVERY_MS);
  try {
    await git(scratch, args, { input, output, signal: tooLarge.signal });
    const printed = catchUp();
    tooLarge.signal.throwIfAborted();
    return printed;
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

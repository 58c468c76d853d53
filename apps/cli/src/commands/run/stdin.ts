/** The part of a prompt that comes on stdin. */
import fs from "node:fs";
import { hasBarePipe, readBarePipe } from "@cueloop/client/internal";
import { decodeText, LIMITS, limitError } from "@cueloop/schema/internal";
import { usageError } from "../../command.ts";
import { warn } from "../../output.ts";

/** With a prompt in hand, a pipe that stays silent this long is one that nobody will write to or close. */
const SILENT_PIPE_MS = 3000;

const readStream: typeof readBarePipe = (_descriptor, onData, onEnd) => {
  const stdin = process.stdin.on("data", onData).on("error", onEnd).on("end", onEnd);
  return () => stdin.destroy();
};

export async function readStdin(hasPrompt: boolean): Promise<string> {
  const stats = fs.fstatSync(0);
  // A terminal or /dev/null.
  if (stats.isCharacterDevice()) return "";
  if (stats.isDirectory())
    throw usageError("Stdin is a folder.", "Give a file or a pipe, or name the folder in the prompt.");
  const read = hasBarePipe && (stats.isFIFO() || stats.isSocket()) ? readBarePipe : readStream;
  const chunks: Buffer[] = [];
  let size = 0;
  let stop = () => {};
  await new Promise<void>((resolve, reject) => {
    function giveUp(): void {
      warn(
        `Nothing came on stdin in ${SILENT_PIPE_MS / 1000} s, so it is left out. To skip the wait: </dev/null`,
      );
      resolve();
    }
    const timer = hasPrompt ? setTimeout(giveUp, SILENT_PIPE_MS).unref() : undefined;
    function onData(chunk: Buffer): void {
      clearTimeout(timer);
      chunks.push(chunk);
      if ((size += chunk.length) <= LIMITS.artifact.max) return;
      const hint = "Put the text in a file and name that in the prompt.";
      reject(limitError("artifact", "The prompt is too large: it", hint));
    }
    stop = read(0, onData, (error) => {
      clearTimeout(timer);
      if (error) reject(error);
      else resolve();
    });
  }).finally(() => stop());

  const text = size === 0 ? "" : decodeText(Buffer.concat(chunks));
  if (text !== undefined) return text;
  throw (await import("../../read-text.ts")).notText("-");
}

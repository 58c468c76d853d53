/** The part of a prompt that comes on stdin. */
import fs from "node:fs";
import { decodeText, LIMITS, limitError } from "@cueloop/schema/internal";
import { usageError } from "../../command.ts";
import { warn } from "../../io/output.ts";
import { notText } from "../../io/read-text.ts";

/** With a prompt in hand, a pipe that stays silent this long is one that nobody will write to or close. */
const SILENT_PIPE_MS = 3000;

export async function readStdin(hasPrompt: boolean): Promise<string> {
  const stats = fs.fstatSync(0);
  // A terminal or /dev/null.
  if (stats.isCharacterDevice()) return "";
  if (stats.isDirectory())
    throw usageError("Stdin is a folder.", "Give a file or a pipe, or name the folder in the prompt.");
  const chunks: Buffer[] = [];
  let size = 0;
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
    process.stdin
      .on("data", onData)
      .on("error", reject)
      .on("end", () => {
        clearTimeout(timer);
        resolve();
      });
  }).finally(() => process.stdin.destroy());

  const text = size === 0 ? "" : decodeText(Buffer.concat(chunks));
  if (text !== undefined) return text;
  throw notText("-");
}

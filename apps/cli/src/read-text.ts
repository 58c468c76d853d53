/** Reads what a person hands over: a file, or stdin for `-`. */
import fs from "node:fs";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { decodeText, LIMITS, limitError } from "@cueloop/schema/internal";
import { say } from "./output.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

const PIPE_CHUNK_BYTES = 65_536;

export const nameOf = (file: string) => (file === "-" ? "The input" : file);

export async function readBytes(file: string): Promise<Buffer> {
  if (file === "-" && process.stdin.isTTY) say("Reading from the terminal. End with Ctrl-D.");
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === "-"
      ? process.stdin
      : fs.createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) > LIMITS.artifact.max) break;
    }
  } catch (cause) {
    throw new CueloopError(
      "unreadable",
      `Cannot read ${file}: ${CAUSES[errorCode(cause) ?? ""] ?? errorMessage(cause)}.`,
      {
        hint: "Give the path of a text file, or - to read stdin.",
        cause,
      },
    );
  }
  if (size <= LIMITS.artifact.max) return Buffer.concat(chunks);
  throw limitError("artifact", nameOf(file), "Review it in parts.");
}

export async function readText(file: string): Promise<string> {
  return textOf(file, await readBytes(file));
}

function textOf(file: string, bytes: Buffer): string {
  const text = decodeText(bytes);
  if (text === undefined) throw notText(file);
  return text;
}

/**
 * Stdin from a program that writes it at once and closes it. This blocks, and so spares a short command the
 * loading of Node's streams. A terminal, or a pipe that is not ready, is read in the usual way.
 */
export async function readPiped(): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    if (fs.fstatSync(0).isCharacterDevice()) return await readText("-");
    for (let size = 0; size <= LIMITS.artifact.max;) {
      const chunk = Buffer.allocUnsafe(PIPE_CHUNK_BYTES);
      const count = fs.readSync(0, chunk);
      if (count === 0) return textOf("-", Buffer.concat(chunks));
      chunks.push(chunk.subarray(0, count));
      size += count;
    }
    throw limitError("artifact", nameOf("-"), "Review it in parts.");
  } catch (error) {
    if (errorCode(error) !== "EAGAIN") throw error;
    return textOf("-", Buffer.concat([...chunks, await readBytes("-")]));
  }
}

export function notText(file: string): CueloopError {
  return new CueloopError("not_text", `${nameOf(file)} is not UTF-8 text.`, {
    hint: "Save it as UTF-8. From Windows-1252, for example: iconv -f CP1252 -t UTF-8",
  });
}

/** Reads what a person hands over: a file, or stdin for `-`. */
import fs from "node:fs";
import { MAX_REQUEST_BYTES } from "@cueloop/protocol";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { say } from "./output.ts";

/** Leaves room in a request for what JSON adds. */
const MAX_TEXT_BYTES = MAX_REQUEST_BYTES / 2;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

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
      if ((size += chunk.length) > MAX_TEXT_BYTES) break;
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
  if (size <= MAX_TEXT_BYTES) return Buffer.concat(chunks);
  throw new CueloopError(
    "too_large",
    `${nameOf(file)} is over the limit of ${MAX_TEXT_BYTES / 2 ** 20} MiB.`,
    {
      hint: "Review it in parts.",
    },
  );
}

export async function readText(file: string): Promise<string> {
  const bytes = await readBytes(file);
  try {
    if (!bytes.includes(0)) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Not UTF-8, which is reported below.
  }
  throw notText(file);
}

export function notText(file: string): CueloopError {
  return new CueloopError("not_text", `${nameOf(file)} is not UTF-8 text.`, {
    hint: "Save it as UTF-8. From UTF-16, for example: iconv -f UTF-16 -t UTF-8",
  });
}

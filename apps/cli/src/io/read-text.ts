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
  const text = decodeText(await readBytes(file));
  if (text === undefined) throw notText(file);
  return text;
}

export function notText(file: string): CueloopError {
  return new CueloopError("not_text", `${nameOf(file)} is not UTF-8 text.`, {
    hint: "Save it as UTF-8. From Windows-1252, for example: iconv -f CP1252 -t UTF-8",
  });
}

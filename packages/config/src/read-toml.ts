/** A TOML file as a table, or why it cannot be one. */
import fs from "node:fs";
import { errorCode, errorMessage } from "@cueloop/schema";
import { parse, TomlError } from "smol-toml";

/** Far more than any settings need. A repository's file is a stranger's, and is read at every start. */
const MAX_FILE_BYTES = 1024 * 1024;

type Read = { table: Record<string, unknown> } | { problem: string } | undefined;

/** Nothing if there is no such file. */
export function readToml(file: string): Read {
  try {
    const stats = fs.statSync(file);
    // Opening a FIFO would never return. /dev/null is how people ask for no settings.
    if (file === "/dev/null") return { table: {} };
    if (!stats.isFile()) return { problem: "It is not a file" };
    if (stats.size > MAX_FILE_BYTES) return { problem: "It is larger than 1 MiB" };
    return { table: parse(decode(fs.readFileSync(file))) };
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    return { problem: describe(error) };
  }
}

function decode(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString("hex");
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

function describe(error: unknown): string {
  if (errorCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA")
    return "It is not UTF-8 text. Save it as UTF-8";
  if (!(error instanceof TomlError)) return `It cannot be read (${errorMessage(error)})`;
  const cause = error.message.split("\n")[0]?.replace(/^Invalid TOML document: /, "");
  return `Line ${error.line}, column ${error.column} is not TOML: ${cause}`;
}

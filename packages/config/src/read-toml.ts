/** Reads a TOML file into a table, or says why it cannot. */
import fs from "node:fs";
import { errorCode, errorMessage } from "@cueloop/schema";
import { decodeText, describeLimit, LIMITS } from "@cueloop/schema/internal";
import { parse, TomlError } from "smol-toml";

type Read = { table: Record<string, unknown> } | { problem: string } | undefined;

/** Returns undefined when there is no such file. */
export function readToml(file: string): Read {
  try {
    const stats = fs.statSync(file);
    // Opening a FIFO would never return. /dev/null is how people ask for no settings.
    if (file === "/dev/null") return { table: {} };
    if (!stats.isFile()) return { problem: "It is not a file" };
    if (stats.size > LIMITS.settings.max)
      return { problem: `It is larger than ${describeLimit("settings")}` };
    const text = decodeText(fs.readFileSync(file));
    if (text === undefined) return { problem: "It is not UTF-8 text. Save it as UTF-8" };
    const table = parse(text, { maxDepth: LIMITS.nesting.max });
    if (!isDeeperThan(LIMITS.nesting.max, table)) return { table };
    return { problem: `It is over the nesting limit of ${describeLimit("nesting")}` };
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    return { problem: describe(error) };
  }
}

/** The parser counts brackets, and not the dots in a key. */
const isDeeperThan = (levels: number, value: unknown): boolean =>
  typeof value === "object" &&
  value !== null &&
  (levels === 0 || Object.values(value).some((part) => isDeeperThan(levels - 1, part)));

function describe(error: unknown): string {
  if (!(error instanceof TomlError)) return `It cannot be read (${errorMessage(error)})`;
  const cause = error.message.split("\n")[0]?.replace(/^Invalid TOML document: /, "");
  return `Line ${error.line}, column ${error.column} is not TOML: ${cause}`;
}

/** Every fixed limit on input. Each check takes its number from here, and docs/reference/limits.md shows this table. */
import { CueloopError } from "./error.ts";

const MiB = 2 ** 20;

export const LIMITS = {
  /** This is far more than a person can review, and is still safe to hold in memory several times over. */
  artifact: { max: 32 * MiB, unit: "bytes" },
  /** Every line costs memory of its own, however short. An Artifact of ordinary lines is too large before this. */
  lines: { max: 2_000_000, unit: "lines" },
  /** A larger file is generated or is data: its hunks are enough. */
  file: { max: 2 * MiB, unit: "bytes" },
  /** One changed line in each of many large files makes a small patch, but would fill the memory. */
  files: { max: 16 * MiB, unit: "bytes" },
  /** A binary's bytes make the patch one that applies, and are of no use to its reader. */
  binary: { max: MiB, unit: "bytes" },
  binaries: { max: 4 * MiB, unit: "bytes" },
  /** The browser is sent each side of a changed image in one reply, perhaps over a phone's connection. */
  image: { max: 10 * MiB, unit: "bytes" },
  /** Comments lie in their Thread's record, which is written at every change. */
  comment: { max: MiB, unit: "bytes" },
  /** Every reader of the share format has this limit. */
  share: { max: MiB, unit: "bytes" },
  /** A repository's settings may be written by a stranger, and are read at every start. */
  settings: { max: MiB, unit: "bytes" },
  /** Holds the largest Artifact, with its files and what JSON adds. Counted without the line feed. */
  request: { max: 64 * MiB, unit: "bytes" },
  /** A whole Thread repeats its Artifact for each revision. Node's strings end a little above this. */
  reply: { max: 500 * MiB, unit: "bytes" },
  /** Whatever walks a value, JSON.stringify included, would run out of stack some thousands deep. */
  nesting: { max: 128, unit: "levels" },
  /** Parsed, `{}` takes twenty times its bytes. A diff of 100,000 files holds half of this. */
  values: { max: 1_000_000, unit: "values" },
  /** This leaves enough file descriptors for the store when a process may have only 1,024. */
  connections: { max: 900, unit: "connections" },
  /** A subscriber this far behind is dropped, and catches up from its cursor. */
  queue: { max: MiB, unit: "bytes" },
} as const;

export type LimitName = keyof typeof LIMITS;

/** Writes a limit for a person to read, as in `32 MiB` or `128 levels`. */
export function describeLimit(name: LimitName): string {
  const { max, unit } = LIMITS[name];
  return unit === "bytes" ? `${max / MiB} MiB` : `${String(max).replace(/\B(?=(?:\d{3})+$)/g, ",")} ${unit}`;
}

export function limitError(name: LimitName, subject: string, hint: string): CueloopError {
  return new CueloopError("too_large", `${subject} is over the ${name} limit of ${describeLimit(name)}.`, {
    hint,
  });
}

const HINTS = { artifact: "Review it in parts.", comment: "Put the text in a file, and name that file." };

/** Throws if the text, as UTF-8, is over that limit or has too many lines. */
export function checkSize(name: keyof typeof HINTS, subject: string, text: string): void {
  const { max } = LIMITS[name];
  for (let at = text.indexOf("\n"), lines = 1; at >= 0; at = text.indexOf("\n", at + 1)) {
    if (lines++ > LIMITS.lines.max) throw limitError("lines", subject, HINTS[name]);
  }
  if (text.length * 3 <= max) return;
  if (text.length > max || new TextEncoder().encode(text).length > max)
    throw limitError(name, subject, HINTS[name]);
}

/** Returns the limit that a JSON text exceeds, if any. It does not parse the text, which could be costly. */
export function exceededJsonLimit(json: string): "nesting" | "values" | undefined {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') at = endOfString(json, at);
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{" || character === ",") {
      if (character !== "," && ++depth > LIMITS.nesting.max) return "nesting";
      if (++values > LIMITS.values.max) return "values";
    }
  }
  return undefined;
}

function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end >= 0; end = json.indexOf('"', end + 1)) {
    let escapes = 0;
    while (json[end - escapes - 1] === "\\") escapes++;
    if (escapes % 2 === 0) return end;
  }
  return json.length;
}

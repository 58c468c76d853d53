import { CueloopError } from "@cueloop/schema";

const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
type Unit = keyof typeof UNIT_MS;
const PART = /(\d+(?:\.\d+)?)(ms|s|m|h|d)/g;
const MAX_DURATION_CHARS = 40;

/** A timer of 2^31 ms or more fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Reads `500ms`, `10m` or `1h30m` as milliseconds. `name` is the flag or setting that the error names. */
export function parseDuration(name: string, text: string, bareUnit: Unit): number {
  const spelled = text.trim().replace(/^[\d.]+$/, `$&${bareUnit}`);
  if (spelled === "" || spelled.length > MAX_DURATION_CHARS || spelled.replace(PART, "") !== "") {
    throw new CueloopError("bad_duration", `${name} is ${JSON.stringify(text)}, which is not a duration.`, {
      hint: "Write a number and a unit: 500ms, 30s, 10m, 2h or 1d.",
    });
  }
  const parts = [...spelled.matchAll(PART)];
  return Math.round(parts.reduce((ms, [, count, unit]) => ms + Number(count) * UNIT_MS[unit as Unit], 0));
}

/** Writes a duration in the largest unit that leaves no remainder. */
export function formatDuration(ms: number): string {
  const [unit, unitMs] = Object.entries(UNIT_MS).findLast(([, each]) => ms % each === 0) ?? ["ms", 1];
  return `${ms / unitMs}${unit}`;
}

/** An environment variable in milliseconds, or with a unit. Unset or empty gives the default. */
export function durationFromEnv(env: NodeJS.ProcessEnv, name: string, defaultMs: number): number {
  const text = env[name];
  return text ? parseDuration(name, text, "ms") : defaultMs;
}

/** `setTimeout` for any delay, `Infinity` too. Returns the function that cancels it. */
export function runAfter(delayMs: number, action: () => void): () => void {
  let timer: NodeJS.Timeout;
  const arm = (leftMs: number) => {
    timer = setTimeout(
      () => (leftMs > MAX_TIMER_MS ? arm(leftMs - MAX_TIMER_MS) : action()),
      Math.min(leftMs, MAX_TIMER_MS),
    );
  };
  arm(Math.max(0, delayMs));
  return () => clearTimeout(timer);
}

/** A clock that never steps. `performance.now` is one too, but its first use loads a dozen modules. */
export function monotonicMs(): number {
  return process.uptime() * 1000;
}

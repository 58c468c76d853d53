/** What the fuzzers share. `FUZZ_RUNS` makes them longer and gives them a new seed; `FUZZ_SEED` repeats a failure. */
import { runInThisContext } from "node:vm";
import { CueloopError } from "@cueloop/schema";
import { AWKWARD } from "@cueloop/testkit";
import fc from "fast-check";
import { vi } from "vitest";

const { FUZZ_RUNS, FUZZ_SEED } = process.env;
const QUICK_RUNS = 200;
/** Only bounds a hang. A linear reader takes a hundredth of it on a long line, and a quadratic one several times it. */
const HANG_MS = 20_000;

if (FUZZ_RUNS) vi.setConfig({ testTimeout: 0 });

/** `cost` is how many plain runs one of these is worth. */
export const runs = (cost = 1) => ({
  seed: Number(FUZZ_SEED ?? (FUZZ_RUNS ? Date.now() : 7)),
  numRuns: Math.ceil(Number(FUZZ_RUNS ?? QUICK_RUNS) / cost),
});

/** A module that its package does not export. */
export const source = (file: string) => import(/* @vite-ignore */ `${import.meta.dirname}/../../${file}.ts`);

const callWithin = runInThisContext("(work) => { globalThis.fuzzWork = work; }");

/** The result, or nothing for a refusal. Any other error is thrown, and so is a hang, which no timer could end. */
export function resultOf<T>(work: () => T): T | undefined {
  callWithin(work);
  try {
    return runInThisContext("fuzzWork()", { timeout: HANG_MS });
  } catch (error) {
    if (error instanceof CueloopError) return undefined;
    throw error;
  }
}

const anAwkwardString = fc.constantFrom(...Object.values(AWKWARD), "\0", "\ud800", "");

/** Pieces of a format in any order, with other text among them. */
export const soup = (tokens: string[]) =>
  fc
    .array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...tokens), weight: 8 },
        fc.string({ unit: "binary", maxLength: 3 }),
        anAwkwardString,
      ),
      { maxLength: 30, size: "max" },
    )
    .map((parts) => parts.join(""));

/** A good text with a few stretches replaced. */
export const damaged = (text: string, tokens: string[]) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(12), fc.constantFrom("", ...tokens)), { maxLength: 4 })
    .map((edits) =>
      edits.reduce((now, [at, cut, put]) => now.slice(0, at) + put + now.slice(at + cut), text),
    );

const pathsOf = (value, path: string[] = []): string[][] =>
  typeof value === "object" && value !== null
    ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsOf(value[key], [...path, key])])
    : [];

const at = (value, path: string[]) => path.reduce((part, key) => part?.[key], value);

/** A good value with a few of its parts dropped, or replaced by anything or by another of its parts. */
export function reshaped(value: object) {
  const aPath = fc.constantFrom(...pathsOf(value));
  const aPart = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    anAwkwardString,
    fc.constantFrom(undefined, -1, 0, 1.5, 2 ** 53, [], {}),
    { arbitrary: aPath.map((path) => at(value, path)), weight: 3 },
  );
  return fc.array(fc.tuple(aPath, aPart), { minLength: 1, maxLength: 3 }).map((edits) => {
    const copy = structuredClone(value);
    for (const [path, part] of edits) {
      const parent = at(copy, path.slice(0, -1));
      if (typeof parent === "object" && parent !== null) parent[path.at(-1)] = structuredClone(part);
    }
    return copy;
  });
}

/** The parts of a stream, cut at these offsets. */
export function cutAt<T extends string | Uint8Array>(whole: T, offsets: number[]): T[] {
  const cuts = [0, ...offsets.map((offset) => offset % (whole.length + 1)).toSorted((a, b) => a - b)];
  return cuts.map((start, index) => whole.slice(start, cuts[index + 1]) as T);
}

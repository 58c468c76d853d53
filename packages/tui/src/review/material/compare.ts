/** Lines up two lists of texts. */
import { diffArrays } from "diff";

/** Comparing costs the square of this. Lists that differ by more are taken as rewritten. */
const MAX_EDITS = 1500;

/** An index into each list for what they share, or into one alone. */
export type Pairing =
  | [before: number, after: number]
  | [before: number, after: undefined]
  | [before: undefined, after: number];

/** Every index of both lists, in order, with what was removed ahead of what replaced it. */
export function compare(before: readonly string[], after: readonly string[]): Pairing[] {
  // What only one list holds can match nothing, and leaving it out makes a rewrite cheap to compare.
  const shared = (own: readonly string[], other: Set<string>) =>
    [...own.keys()].filter((index) => other.has(own[index] ?? ""));
  const [left, right] = [shared(before, new Set(after)), shared(after, new Set(before))];
  const changes = diffArrays(
    left.map((index) => before[index]),
    right.map((index) => after[index]),
    { maxEditLength: MAX_EDITS },
  );

  const pairings: Pairing[] = [];
  let [nextBefore, nextAfter, inLeft, inRight] = [0, 0, 0, 0];
  const passTo = (endBefore: number, endAfter: number) => {
    while (nextBefore < endBefore) pairings.push([nextBefore++, undefined]);
    while (nextAfter < endAfter) pairings.push([undefined, nextAfter++]);
  };
  for (const { added, removed, count } of changes ?? []) {
    for (let offset = 0; !added && !removed && offset < count; offset++) {
      passTo(left[inLeft + offset] ?? 0, right[inRight + offset] ?? 0);
      pairings.push([nextBefore++, nextAfter++]);
    }
    if (!added) inLeft += count;
    if (!removed) inRight += count;
  }
  passTo(before.length, after.length);
  return pairings;
}

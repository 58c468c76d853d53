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
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const [oldMiddle, newMiddle] = [
    before.slice(head, before.length - tail),
    after.slice(head, after.length - tail),
  ];
  // What only one list holds can match nothing, and leaving it out makes a rewrite cheap to compare.
  const shared = (own: string[], other: Set<string>) =>
    own.flatMap((text, index) => (other.has(text) ? head + index : []));
  const [left, right] = [shared(oldMiddle, new Set(newMiddle)), shared(newMiddle, new Set(oldMiddle))];
  const changes =
    left.length === 0
      ? []
      : diffArrays(
          left.map((index) => before[index]),
          right.map((index) => after[index]),
          { maxEditLength: MAX_EDITS },
        );

  const pairings: Pairing[] = [];
  let [nextBefore, nextAfter, inLeft, inRight] = [0, 0, 0, 0];
  const passTo = (endBefore: number, endAfter: number, same: number) => {
    while (nextBefore < endBefore) pairings.push([nextBefore++, undefined]);
    while (nextAfter < endAfter) pairings.push([undefined, nextAfter++]);
    while (nextBefore < endBefore + same) pairings.push([nextBefore++, nextAfter++]);
  };
  passTo(0, 0, head);
  for (const { added, removed, count } of changes ?? []) {
    for (let offset = 0; !added && !removed && offset < count; offset++)
      passTo(left[inLeft + offset] ?? 0, right[inRight + offset] ?? 0, 1);
    if (!added) inLeft += count;
    if (!removed) inRight += count;
  }
  passTo(before.length - tail, after.length - tail, tail);
  return pairings;
}

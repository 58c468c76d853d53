/** The keys that scroll a text which has no cursor. */
import { type Input, keyOf } from "./terminal/input.ts";

/** Returns how many rows down the input moves. It is infinite for the keys that go to an end. */
export function rowsScrolled(input: Input, page: number): number {
  if (input.type === "wheel") return input.rows;
  const key = keyOf(input) ?? "";
  const moves: [keys: string[], rows: number][] = [
    [["j", "down"], 1],
    [["k", "up"], -1],
    [["ctrl+d", "pageDown", "space"], page],
    [["ctrl+u", "pageUp"], -page],
    [["G", "end"], Infinity],
    [["g", "home"], -Infinity],
  ];
  return moves.find(([keys]) => keys.includes(key))?.[1] ?? 0;
}

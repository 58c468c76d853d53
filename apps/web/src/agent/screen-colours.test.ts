import { expect, test } from "vitest";
import { readColours } from "./screen-colours.ts";

test.each([
  ["31", "tone-removed"],
  ["1;92", "tone-added bold"],
  ["90", "tone-faint"],
  ["2;33", "tone-faint"],
  ["37;44", "on-accent"],
  ["7", "on-accent"],
  ["38;5;220", "tone-warning"],
  ["38;5;246", "tone-faint"],
  ["38;5;231;48;5;22", "on-added"],
  ["38;2;177;185;249", "tone-accent"],
  ["38;2;238;238;238;48;2;10;10;10", ""],
  ["48;2;61;1;0", "on-removed"],
  ["58;2;1;2;31;4:3", ""],
  ["1;31;41;22;39;49", ""],
])("the codes %s last across lines, until they are reset", (codes, expected) => {
  expect(readColours(`a\x1b[${codes}mb\nc\x1b[md`)).toEqual({
    text: "ab\ncd",
    classes: ["", expected, expected, expected, ""],
  });
});

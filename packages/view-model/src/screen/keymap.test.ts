import { expect, test } from "vitest";
import { rebind } from "./keymap.ts";

test("a name that is no key does not cost the other keys of its action", () => {
  const { keys, problems } = rebind({ up: { keys: ["k"], help: "" } }, { up: ["nokey", "ü"] }, "keys");
  expect([keys.up.keys, problems]).toEqual([["ü"], [expect.stringContaining('"nokey" is no key')]]);
});

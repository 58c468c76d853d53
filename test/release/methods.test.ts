/** Every method of a release is still there, with each field of its params and its result. */
import { ERROR_CODES, methods } from "@cueloop/protocol";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { RELEASES } from "./releases.ts";
import { breakingChanges } from "./schema-changes.ts";

describe.each(RELEASES)("$name", ({ library }) => {
  test("can still send every request, and read every result", () => {
    const changes = Object.entries(library.methods).flatMap(([name, released]) => {
      const current = methods[name];
      if (!current) return [`${name} is gone`];
      return [
        ...(released.role === "any" && current.role !== "any" ? [`${name} needs a higher role`] : []),
        ...breakingChanges(released.params, current.params, "writer", `${name} params`),
        ...breakingChanges(current.result, released.result, "reader", `${name} result`),
      ];
    });
    expect(changes).toEqual([]);
    expect(ERROR_CODES).toEqual(expect.arrayContaining(library.ERROR_CODES));
  });
});

const kind = v.picklist(["a", "b"]);
const note = v.optional(v.string());
test.each([
  ["a new optional field", { kind, note, more: note }, [], []],
  ["a new required field", { kind, note, more: v.string() }, [".more is required, and may not be sent"], []],
  ["a lost field", { kind }, [".note is gone"], [".note is gone"]],
  ["a new choice", { kind: v.picklist(["a", "b", "c"]), note }, [], [".kind does not take c"]],
  ["a lost choice", { kind: v.literal("a"), note }, [".kind does not take b"], []],
  [
    "a field that became optional",
    { kind: v.optional(kind), note },
    [],
    [".kind is required, and may not be sent"],
  ],
  [
    "another type",
    { kind, note: v.optional(v.number()) },
    [".note does not take string"],
    [".note does not take number"],
  ],
])("the comparison judges %s, in a request and in a result", (_, entries, inRequest, inResult) => {
  const released = v.object({ kind, note });
  expect(breakingChanges(released, v.object(entries), "writer", "")).toEqual(inRequest);
  expect(breakingChanges(v.object(entries), released, "reader", "")).toEqual(inResult);
});

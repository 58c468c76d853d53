import fc from "fast-check";
import { expect, test } from "vitest";
import { countOpen, groupComments, isOpen } from "./comments.ts";

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const anAnnotation = fc.record({
  kind: fc.constantFrom("comment", "note"),
  // Some name a root, some a reply, and some one that is gone.
  replyTo: maybe(fc.nat(12).map(String)),
  author: maybe(fc.constant("agent")),
  resolution: maybe(fc.constantFrom({ source: "agent" }, { source: "drift" })),
});

test("the open comments are counted as they would be listed", () => {
  fc.assert(
    fc.property(fc.array(anAnnotation), (drawn) => {
      const annotations = drawn.map((each, index) => ({ ...each, id: String(index) }));
      expect(countOpen(annotations)).toBe(groupComments(annotations).filter(isOpen).length);
    }),
  );
});

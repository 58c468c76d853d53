import { expect, test } from "vitest";
import { aJjReview } from "./jj-review.ts";

test("cueloop diff reviews a jj working copy without a snapshot, and follows its change", async () => {
  const { repo, open, read, after, operations } = aJjReview("not colocated");
  repo.write({ a: "A\n", b: "b\n" });
  const before = operations();
  const id = await open();
  expect((await read(id)).lines).toEqual({ a: "-a +A", b: "+b" });
  expect(operations()).toBe(before);
  expect((await after("jj commit -m mine; echo later > c", id)).lines).toEqual({ a: "-a +A", b: "+b" });
});

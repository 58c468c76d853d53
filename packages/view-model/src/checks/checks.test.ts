import type { CheckStatus } from "@cueloop/schema/internal";
import { expect, test } from "vitest";
import { notesInOutput } from "./output-notes.ts";
import { describeChecks } from "./words.ts";

const paths = [
  "src/a.ts",
  "my app/b.py",
  "packages/x/lib/c.rs",
  "packages/x/src/d.ts",
  "packages/y/src/d.ts",
];
const notesIn = (output: string) =>
  notesInOutput({ name: "t", output }, { paths, root: "/shop" }).map(
    ({ path, line, text }) => `${path} ${line} ${text}`,
  );

test.each([
  ["src/a.ts:3: too long", "src/a.ts 3 too long"],
  ["./src/a.ts:3:7 - error TS1: no", "src/a.ts 3 error TS1: no"],
  ["src/a.ts(3,7): error TS1: no", "src/a.ts 3 error TS1: no"],
  ["TypeError: x is null\n    at f (file:///shop/src/a.ts:12:3)", "src/a.ts 12 TypeError: x is null"],
  ['  File "/shop/my app/b.py", line 4, in f', 'my app/b.py 4 File "/shop/my app/b.py", line 4, in f'],
  [
    "error[E0308]: mismatched types\n --> lib/c.rs:9:5",
    "packages/x/lib/c.rs 9 error[E0308]: mismatched types",
  ],
  ["not ok 1 - adds\n  failureType: 'x'\n  location: '/shop/src/a.ts:3:1'", "src/a.ts 3 not ok 1 - adds"],
  [
    "  error: '2 == 3'\n  name: 'AssertionError'\n  T.<anonymous> (/shop/src/a.ts:4:1)",
    "src/a.ts 4 error: '2 == 3'",
  ],
  ["/shop/src/a.ts\n  5:1  error  no var  no-var", "src/a.ts 5 error no var no-var"],
])("finds the line in %j", (output, note) => {
  expect(notesIn(output)).toEqual([note]);
});

test.each([
  "src/d.ts:1: which one?",
  "/other/src/a.ts:1: no",
  "lib/src/a.ts:1: no",
  "src/a.ts:0",
  "12:30 done",
])("puts %j on no line", (output) => {
  expect(notesIn(output)).toEqual([]);
});

test("sums checks up by the worst, and says passed only of all", () => {
  const words = (...statuses: CheckStatus[]) =>
    describeChecks({ returns: 0, results: statuses.map((status, n) => ({ name: `c${n}`, status })) })?.words;
  expect(words("passed", "running", "failed")).toBe("c2 failed");
  expect(words("passed", "out-of-date", "out-of-date")).toBe("2 checks out of date");
  expect(words("passed", "not-allowed")).toBe("c1 not allowed");
  expect(words("passed", "passed")).toBe("checks passed");
});

/** A few kinds of change, stopped at each of their disk calls. `power-cut.slow.ts` has the others. */
import { test } from "vitest";
import { QUICK_KINDS } from "./changes.ts";
import {
  expectSafeMigration,
  expectToMissSync,
  expectWhollyAndOnce,
  FORMAT_1_THREADS,
} from "./power-cuts.ts";

test.each(QUICK_KINDS)("%s is made wholly or not at all, and once", (kind) => expectWhollyAndOnce(kind));

test("the power cuts catch a store that does not sync a file before its rename", () =>
  expectToMissSync("a revision", /\/store\/tmp\//));

test("a Thread in format 1 is written in format 2 wholly or not at all", () =>
  expectSafeMigration(FORMAT_1_THREADS[0]));

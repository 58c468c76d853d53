import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { tryLock } from "fs-native-extensions";
import * as v from "valibot";
import { expect, onTestFinished, test, vi } from "vitest";
import { openStore } from "./index.ts";

vi.mock("fs-native-extensions", { spy: true });

test("a file system with no locks is named, and not taken for another process", () => {
  vi.mocked(tryLock).mockImplementationOnce(() => {
    throw Object.assign(new Error("operation not supported"), { code: "ENOTSUP" });
  });
  expect(() => openStore(tempDir())).toThrow(
    expect.objectContaining({ code: "cannot_lock", hint: expect.stringContaining("local disk") }),
  );
});

test("a store whose folder was deleted writes nothing into the one that takes its place", () => {
  const folder = `${tempDir()}/store`;
  const shape = { format: 1, schema: v.string() };
  const old = openStore(folder);
  fs.rmSync(folder, { recursive: true });
  const next = openStore(folder);
  onTestFinished(() => [old, next].forEach((store) => store.close()));
  next.records("notes", shape).put("a", "new");
  expect(() => old.records("notes", shape).put("a", "old")).toThrow(/deleted or replaced/);
  expect([old.isOpen(), next.isOpen(), next.records("notes", shape).get("a")]).toEqual([false, true, "new"]);
});

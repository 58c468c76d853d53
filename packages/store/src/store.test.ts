import fs from "node:fs";
import path from "node:path";
import { faultyDisk, tempDir } from "@cueloop/testkit";
import * as v from "valibot";
import { describe, expect, onTestFinished, test } from "vitest";
import { openStore, realDisk } from "./index.ts";

const shape = { format: 1, schema: v.object({ text: v.string() }) };
const code = (code) => expect.objectContaining({ code });

function aStore(folder = path.join(tempDir(), "store")) {
  const faulty = faultyDisk(realDisk);
  const store = openStore(folder, { disk: faulty.disk });
  onTestFinished(() => store.close());
  const file = (name) => path.join(folder, name);
  return { folder, file, faulty, store, notes: store.records("notes", shape) };
}

describe("records", () => {
  test("outlive the store that wrote them, and are private", () => {
    const { folder, file, store, notes } = aStore();
    notes.put("a", { text: "日本語" });
    notes.put("b", { text: "gone" });
    notes.delete("b");
    store.close();
    const reopened = aStore(folder);
    expect(reopened.faulty.calls.filter((call) => call.path.includes("notes"))).toEqual([]);
    expect(reopened.notes.ids()).toEqual(["a"]);
    expect(reopened.notes.get("a")).toEqual({ text: "日本語" });
    expect(fs.statSync(file("notes/a.json")).mode & 0o777).toBe(0o600);
  });

  test("are synced before the rename, and their folder after it", () => {
    const { file, faulty, notes } = aStore();
    notes.put("a", { text: "1" });
    faulty.calls.length = 0;
    notes.put("a", { text: "2" });
    const temp = faulty.calls[0].path;
    expect(faulty.calls).toEqual([
      { method: "write", path: temp },
      { method: "sync", path: temp },
      { method: "rename", path: temp },
      { method: "sync", path: file("notes") },
    ]);
  });

  test.each([0, 1, 2])("keep their old value when step %i of a write fails", (step) => {
    const { file, faulty, notes } = aStore();
    notes.put("a", { text: "old" });
    faulty.fail("ENOSPC", (_, index) => index === step);
    expect(() => notes.put("a", { text: "new" })).toThrow(
      expect.objectContaining({ code: "disk_failed", hint: expect.stringContaining("disk space") }),
    );
    expect(notes.get("a")).toEqual({ text: "old" });
    expect(fs.readdirSync(file("tmp"))).toEqual([]);
  });

  test("that cannot be read are not taken for absent", () => {
    const { faulty, notes } = aStore();
    notes.put("a", { text: "1" });
    faulty.fail("EACCES");
    expect(() => notes.get("a")).toThrow(code("disk_failed"));
    faulty.fail();
    expect(notes.get("a")).toEqual({ text: "1" });
  });

  test.each([
    ["cut short", (text) => text.slice(0, 20)],
    ["empty", () => ""],
    ["changed by one letter", (text) => text.replace("approve", "improve")],
  ])("that are %s are set aside and reported", (_, damage) => {
    const { file, notes } = aStore();
    notes.put("a", { text: "approve" });
    const damaged = damage(fs.readFileSync(file("notes/a.json"), "utf8"));
    fs.writeFileSync(file("notes/a.json"), damaged);
    expect(() => notes.get("a")).toThrow(code("damaged"));
    const kept = fs
      .readdirSync(file("damaged"))
      .map((name) => fs.readFileSync(file(`damaged/${name}`), "utf8"));
    expect(kept).toEqual([damaged]);
  });

  test("of a newer format are refused and left in place", () => {
    const { store, notes } = aStore();
    const newer = store.records("notes", { ...shape, format: 2 });
    newer.put("a", { text: "future" });
    expect(() => notes.get("a")).toThrow(code("newer_format"));
    expect(newer.get("a")).toEqual({ text: "future" });
  });

  test("cannot be named by a path", () => {
    const { notes } = aStore();
    expect(notes.get("../format")).toBeUndefined();
    expect(() => notes.put("../x", { text: "" })).toThrow(code("invalid_params"));
  });
});

describe("blobs", () => {
  test.each([0, 1, 2, 3, 4])("a long string is its UTF-8, wherever its characters fall (%i)", (shift) => {
    const { store } = aStore();
    for (const rest of ["🎉é語".repeat(50_000), "🎉".repeat(100_000), `${"x".repeat(2 ** 17 - 3)}🎉🎉`]) {
      const text = "x".repeat(shift) + rest;
      const id = store.blobs.put(text);
      expect(store.blobs.get(id).equals(Buffer.from(text))).toBe(true);
      expect(store.blobs.put(Buffer.from(text))).toBe(id);
    }
  });

  test("are written once", () => {
    const { store, faulty } = aStore();
    const id = store.blobs.put(Buffer.from("same"));
    faulty.calls.length = 0;
    expect(store.blobs.put(Buffer.from("same"))).toBe(id);
    expect(faulty.calls.map((call) => call.method)).not.toContain("write");
    expect(store.blobs.get(id).toString()).toBe("same");
  });

  test("report damage, and are mended by the same bytes", () => {
    const { store, file } = aStore();
    const id = store.blobs.put(Buffer.from("right"));
    fs.writeFileSync(file(`blobs/${id}`), "wrong");
    expect(() => store.blobs.get(id)).toThrow(code("damaged"));
    store.blobs.put(Buffer.from("right"));
    expect(store.blobs.get(id).toString()).toBe("right");
  });
});

test("a journal loses only the entry that a crash tore", () => {
  const { store, file } = aStore();
  const journal = store.journal("log", shape);
  journal.append({ text: "1" });
  journal.append({ text: "2" });
  fs.truncateSync(file("log.jsonl"), fs.statSync(file("log.jsonl")).size - 5);
  journal.append({ text: "3" });
  expect(journal.read()).toEqual([{ text: "1" }, { text: "3" }]);
});

describe("the folder", () => {
  test("is open in one store at a time", () => {
    const { folder, store, notes } = aStore();
    expect(() => openStore(folder)).toThrow(code("locked"));
    store.close();
    expect(() => notes.put("a", { text: "" })).toThrow(code("closed"));
    expect(aStore(folder).notes.ids()).toEqual([]);
  });

  test("of a newer layout is refused untouched", () => {
    const { folder, file, store } = aStore();
    store.close();
    fs.writeFileSync(file("format.json"), '{"format":2}');
    fs.writeFileSync(file("tmp/in-use"), "");
    expect(() => openStore(folder)).toThrow(code("newer_format"));
    expect(fs.readFileSync(file("format.json"), "utf8")).toBe('{"format":2}');
    expect(fs.readdirSync(file("tmp"))).toEqual(["in-use"]);
  });
});

test("collecting keeps a blob that comes into use while it is under way", async () => {
  const slowDisk = {
    ...realDisk,
    read(file) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 6);
      return realDisk.read(file);
    },
  };
  const store = openStore(tempDir(), { disk: slowDisk });
  onTestFinished(() => store.close());
  const notes = store.records("notes", { format: 1, schema: v.string() });
  const [used, revived, unused] = ["a", "b", "c"].map((text) => store.blobs.put(Buffer.from(text)));
  notes.put("first", used);
  const collecting = store.blobs.collect({ usedBy: ["notes"] });
  notes.put("second", revived);
  await collecting;
  expect([used, revived].map((id) => store.blobs.get(id).toString())).toEqual(["a", "b"]);
  expect(() => store.blobs.get(unused)).toThrow(/missing/);
});

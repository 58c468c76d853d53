import fs from "node:fs";
import { faultyDisk, seeded, VolatileDisk } from "@cueloop/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeEntries } from "./handle-file.ts";

const FILE = "/home/handles.json";
const [OLD, NEW] = [
  { ses_1: { terminalId: "old" } },
  { ses_1: { terminalId: "new" }, ses_2: { opening: true } },
];

/** Sends the writer's calls to a disk in memory that holds `OLD`. `seen` gets what each power cut would leave. */
function aHandleFile() {
  const volatile = new VolatileDisk();
  volatile.makeFolder("/home");
  volatile.write(FILE, JSON.stringify(OLD));
  for (const name of [FILE, "/home", "/"]) volatile.sync(name);
  const { disk, calls, fail } = faultyDisk(volatile);
  const afterCuts = () =>
    ["lost", "kept", "names", seeded(1), seeded(2)].map((fate) =>
      volatile.afterPowerCut(fate).read(FILE).toString().replace(/\s/g, ""),
    );
  const seen = new Set();
  const route = (name, call) =>
    vi.spyOn(fs, name).mockImplementation((...args) => {
      const result = call(...args);
      for (const text of afterCuts()) seen.add(text);
      return result;
    });
  route("mkdirSync", (folder) => disk.makeFolder(folder));
  route("writeFileSync", (file, data) => disk.write(file, data));
  route("openSync", (name) => name);
  route("fsyncSync", (name) => disk.sync(name));
  route("closeSync", () => {});
  route("renameSync", (from, to) => disk.rename(from, to));
  route("existsSync", (file) => volatile.list("/home").some((name) => `/home/${name}` === file));
  route("rmSync", (file) => volatile.remove(file));
  onTestFinished(() => void vi.restoreAllMocks());
  return {
    volatile,
    calls,
    fail,
    seen,
    afterCuts,
    write: () => writeEntries(FILE, new Map(Object.entries(NEW))),
  };
}

const EITHER = [OLD, NEW].map((handles) => JSON.stringify(handles));

test("a power cut at any step leaves the old handles or the new, and the new once the write has returned", () => {
  const { write, seen, afterCuts } = aHandleFile();
  write();
  expect([...seen]).toEqual(EITHER);
  expect([...new Set(afterCuts())]).toEqual([JSON.stringify(NEW)]);
});

test.each(["ENOSPC", "EIO"])("%s at any step is reported, and tears nothing", (code) => {
  const probe = aHandleFile();
  probe.write();
  expect(probe.calls.length).toBeGreaterThan(3);
  for (const step of probe.calls.keys()) {
    const { write, fail, seen, volatile } = aHandleFile();
    fail(code, (_, index) => index === step);
    expect(write).toThrow(code);
    expect(EITHER).toEqual(expect.arrayContaining([...seen]));
    expect(volatile.list("/home")).toEqual(["handles.json"]);
  }
});

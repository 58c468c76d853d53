import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { builtInProfiles } from "@cueloop/agents";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { readReport, reportPath, writeReport } from "./report.ts";
import { readSignal } from "./sources.ts";

const { pid } = process;
const aReport = (fields = {}) => ({ v: 1, kind: "codex", pid, state: "running", at: Date.now(), ...fields });
const signalOf = (kind, home) =>
  readSignal(
    builtInProfiles.find((profile) => profile.kind === kind),
    { pid, home },
  );

test("a hook's report is the signal of that kind of agent alone", () => {
  const home = tempDir();
  writeReport(home, aReport({ state: "needs-input", reason: "permission" }));
  expect(signalOf("codex", home)).toMatchObject({ state: "needs-input", reason: "permission" });
  expect(signalOf("pi", home)).toBeUndefined();
});

test("a hook that finishes late does not undo a newer report", () => {
  const home = tempDir();
  writeReport(home, aReport({ state: "done" }));
  writeReport(home, aReport({ state: "running", at: Date.now() - 1000 }));
  expect(readReport(home, { kind: "codex", pid }).state).toBe("done");
});

test("a report from before the machine started, or a damaged one, says nothing", () => {
  const home = tempDir();
  writeReport(home, aReport({ at: 1 }));
  expect(signalOf("codex", home)).toBeUndefined();
  fs.writeFileSync(reportPath(home, pid), '{"v":1,"kind":');
  expect(signalOf("codex", home)).toBeUndefined();
});

test("the report of a process that has ended is cleared away", () => {
  const home = tempDir();
  writeReport(home, aReport({ pid: spawnSync("true").pid }));
  writeReport(home, aReport());
  expect(fs.readdirSync(`${home}/agents`)).toEqual([`${pid}.json`]);
});

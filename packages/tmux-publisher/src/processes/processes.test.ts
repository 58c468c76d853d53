import { aTmuxServer, needsProgram } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { sample } from "./figures.ts";
import { procTable } from "./proc-table.ts";
import { parsePs, psTable } from "./ps-table.ts";

const tables = Object.entries({ ps: psTable, ...(process.platform === "linux" && { proc: procTable }) });

test.each(tables)(
  "%s gives a pane's processes, parents first, and which are in front",
  async (name, makeTable) => {
    if (name === "ps") needsProgram("ps");
    const table = makeTable();
    const pane = aTmuxServer().open(["bash", "--norc"]);
    const pid = Number(pane.format("#{pane_pid}"));
    const tree = async () => (await table.trees([pid])).get(pid);
    await expect.poll(tree).toMatchObject([{ pid, inFront: true, argv: ["bash", "--norc"] }]);
    pane.type("sleep 60 & sh -c 'sleep 61; true'\n");
    await expect
      .poll(async () => (await tree()).map(({ inFront, argv }) => inFront && argv[0]))
      .toEqual([false, false, "sh", "sleep"]);
  },
);

test.runIf(process.platform === "linux")("ps and /proc agree on memory", async () => {
  needsProgram("ps");
  const pane = aTmuxServer().open(["bash", "--norc"]);
  await pane.shows("bash");
  const pid = Number(pane.format("#{pane_pid}"));
  const [ps, proc] = await Promise.all(
    tables.map(async ([, make]) => (await make().trees([pid])).get(pid)[0]),
  );
  expect(proc.memoryKib / ps.memoryKib).toBeGreaterThan(0.5);
  expect(proc.memoryKib / ps.memoryKib).toBeLessThan(2);
});

test("times are read as macOS writes them, and a zombie is left out", () => {
  const output = `  812   700   812   812  20480 S+   1:02.50 01-02:03:04 Mon Jan  5 09:30:00 2026     claude --resume
  813   812   812   812      0 Z+   0:00.00       00:01 Mon Jan  5 09:30:00 2026     (git)\n`;
  expect(parsePs(output)).toMatchObject([
    {
      pid: 812,
      inFront: true,
      cpuMs: 62_500,
      ageMs: 93_784_000,
      memoryKib: 20_480,
      argv: ["claude", "--resume"],
    },
  ]);
});

test("figures part the agent from what it started, over the time since the last sample", () => {
  const treeAt = (cpuMs) =>
    [
      [1, 0],
      [2, 1],
      [3, 2],
      [4, 3],
      [5, 4],
      [6, 1],
    ].map(([pid, ppid]) => ({ pid, ppid, cpuMs, ageMs: 10_000, memoryKib: pid }));
  const take = (tree, previous, now) => sample(tree, tree[1], ({ pid }) => pid === 3, previous, now);
  const first = take(treeAt(100), undefined, 0);
  expect(first.figures.agent_cpu_tenths_percent).toBe(20);
  expect(take(treeAt(600), first, 2_000).figures).toEqual({
    agent_cpu_tenths_percent: 500,
    agent_memory_kib: 5,
    spawned_cpu_tenths_percent: 500,
    spawned_memory_kib: 9,
    subtask_count: 2,
  });
});

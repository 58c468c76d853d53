import { expect, test } from "vitest";
import { sample } from "./process-figures.ts";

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

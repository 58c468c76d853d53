import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { aTmuxServer, needsProgram, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { procTable } from "./proc-table.ts";
import { parsePs, psTable } from "./ps-table.ts";
import { ancestorsOf, familyOf } from "./system.ts";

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

test.each(tables)("%s gives the ancestors and the family of a process", async (name, makeTable) => {
  if (name === "ps") needsProgram("ps");
  const shell = spawn("sh", ["-c", "sleep 60 & echo $!; wait"]);
  const sleeper = Number(String(await once(shell.stdout, "data")));
  onTestFinished(() => void process.kill(sleeper));
  await expect
    .poll(() => ancestorsOf(sleeper, makeTable()).slice(0, 3))
    .toMatchObject([{ pid: sleeper, argv: ["sleep", "60"] }, { pid: shell.pid }, { pid: process.pid }]);
  expect(familyOf(shell.pid, makeTable())).toEqual([shell.pid, sleeper]);
});

test.each(tables)("%s gives a path and a variable that hold spaces", async (name, makeTable) => {
  if (name === "ps") needsProgram("ps");
  const folder = `${tempDir()}/Application Support/My Own Tools`;
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(`${folder}/codex`, "echo ready; read -r line");
  const env = { HOME: "/home/ann", CLAUDE_CONFIG_DIR: "/home/ann/my settings", EMPTY: "" };
  const agent = spawn("/bin/sh", [`${folder}/codex`, "A=b", "src/a.ts"], { env });
  onTestFinished(() => void agent.kill());
  await once(agent.stdout, "data");
  const table = makeTable();
  expect(table.commandReader()(agent.pid).argv).toEqual(["/bin/sh", `${folder}/codex`, "A=b", "src/a.ts"]);
  expect(table.environment(agent.pid)).toEqual(env);
});

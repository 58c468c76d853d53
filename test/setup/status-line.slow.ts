import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aRadar } from "../panes/radar.ts";

test("the status line that setup installs starts no process while a daemon runs, and outlives a killed one", async () => {
  const { cueloop, tmux, agent, attach } = aRadar();
  const bin = `${tempDir()}/bin`;
  const starts = `${bin}/starts`;
  fs.mkdirSync(bin);
  fs.writeFileSync(`${bin}/cueloop`, `#!/bin/sh\necho >>'${starts}'\nexec ${cueloop.argv.join(" ")} "$@"\n`, {
    mode: 0o755,
  });
  const PATH = `${bin}:${process.env.PATH}`;
  await cueloop.text(["setup", "tmux"], { env: { PATH } });

  const pane = await agent();
  tmux.run("set-environment", "-g", "PATH", PATH);
  tmux.run("set", "-g", "status-interval", "1");
  tmux.run("set", "-g", "status-right", "at %s");
  tmux.run("source-file", `${cueloop.env.HOME}/.tmux.conf`);
  const terminal = await attach(pane);
  const bar = () => terminal.screen().trimEnd().split("\n").at(-1);
  const second = () => Number(/at (\d+)/.exec(bar())?.[1]);
  const refreshes = (count: number) => expect.poll(second).toBeGreaterThan(Date.now() / 1000 + count);

  await expect.poll(() => tmux.run("show-environment", "-gh")).toContain("CUELOOP_COUNTS_UNTIL");
  await refreshes(1);
  const before = fs.readFileSync(starts, "utf8");
  pane.type("@say hello\r");
  await expect.poll(bar).toContain("✓1");
  await refreshes(3);
  expect(fs.readFileSync(starts, "utf8")).toBe(before);

  const killed = await cueloop.killDaemon();
  await expect.poll(() => cueloop.daemonPid(), { timeout: 90_000 }).toBeDefined();
  expect(await cueloop.daemonPid()).not.toBe(killed);
  (await agent()).type("@say hello\r");
  await expect.poll(bar).toContain("✓2");
});

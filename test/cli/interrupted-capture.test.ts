import fs from "node:fs";
import { aRepo, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop, isAlive } from "../support/cueloop.ts";

/** A repository with an edit. After `slow`, its clean filter hangs and notes its own pid and git's. */
function aSlowRepo() {
  const [repo, notes] = [aRepo(), tempDir()];
  const filter = `if [ -e ${notes}/slow ]; then echo $$ $PPID >> ${notes}/pids; exec sleep 60; fi; cat`;
  repo.sh(`echo one > a.txt; echo '*.txt filter=slow' > .gitattributes; git add -A; git commit -qm first`);
  repo.sh(`git config filter.slow.clean '${filter}'; echo two > a.txt`);
  fs.writeFileSync(`${notes}/pids`, "");
  const pids = () => (fs.readFileSync(`${notes}/pids`, "utf8").match(/\d+/g) ?? []).map(Number);
  return { repo, pids, slow: () => fs.writeFileSync(`${notes}/slow`, "") };
}

test.for([
  ["SIGINT", { exitCode: 130 }],
  ["SIGTERM", { signalCode: "SIGTERM" }],
  ["SIGHUP", { signalCode: "SIGHUP" }],
] as const)("%s in a slow capture leaves no git, no filter and no folder", async ([signal, end]) => {
  const { repo, pids, slow } = aSlowRepo();
  const TMPDIR = tempDir();
  const folders = () => fs.readdirSync(TMPDIR).filter((name) => name.startsWith("cueloop-git-"));
  slow();
  const { child, ended } = aCueloop().start(["diff", "--no-tui"], { cwd: repo.dir, env: { TMPDIR } });
  await expect.poll(pids).not.toEqual([]);
  expect(folders()).toHaveLength(1);
  child.kill(signal);
  await ended;
  expect(child).toMatchObject(end);
  await expect.poll(folders).toEqual([]);
  await expect.poll(() => pids().filter(isAlive)).toEqual([]);
});

test("a daemon that is stopped in a slow capture ends at once, and ends git", async () => {
  const { repo, pids, slow } = aSlowRepo();
  const cueloop = aCueloop();
  const id = await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
  await (await cueloop.connect({ autostart: false })).call("session.watch", { id });
  slow();
  repo.sh("echo six > a.txt");
  await expect.poll(pids).not.toEqual([]);
  await cueloop.killDaemon("SIGTERM");
  await expect.poll(() => pids().filter(isAlive)).toEqual([]);
});

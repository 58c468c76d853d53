import fs from "node:fs";
import { aRepo, gitEnv, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { DaemonCore } from "../core.ts";
import { kindOf } from "../sources/table.ts";

test("a save just before a check starts is taken into the diff, and the result stands", async () => {
  const [home, repo] = [tempDir(), aRepo({ a: "one\n" })];
  fs.writeFileSync(`${home}/config.toml`, '[[checks]]\nname = "tests"\ncommand = "grep -q saved a"\n');
  vi.stubEnv("CUELOOP_CONFIG", `${home}/config.toml`);
  const gitSource = kindOf({ kind: "git" });
  const compare = gitSource.isInWorkTree.bind(gitSource);
  const spy = vi.spyOn(gitSource, "isInWorkTree").mockImplementationOnce((source, context) => {
    repo.write({ a: "saved\n" });
    return compare(source, context);
  });
  const core = new DaemonCore({ home });
  onTestFinished(() => {
    core.close();
    spy.mockRestore();
    vi.unstubAllEnvs();
  });

  repo.write({ a: "two\n" });
  const params = { source: { kind: "git" }, cwd: repo.dir, env: { PATH: process.env.PATH, ...gitEnv } };
  const { id } = (await core.call("session.openSource", params)).thread;
  const statusOf = async () =>
    (await core.call("session.get", { id, view: "summary" })).checks?.results[0].status;
  await expect.poll(statusOf).toMatch(/passed|failed|out-of-date/);
  expect(await statusOf()).toBe("passed");
  expect((await core.call("session.get", { id })).artifact.content).toContain("+saved");
});

import { aRepo, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aLog, checkToml } from "./checks.ts";

test("a cloned repository's checks run only once the person has allowed that exact text", async () => {
  const log = aLog();
  const proposing = (word: string) => checkToml("tests", `echo ${word} >> ${log.file}`);
  const origin = aRepo({ ".cueloop/config.toml": proposing("first") });
  const cwd = tempDir();
  const inClone = (script: string) => origin.sh(`cd ${cwd}; ${script}`);
  inClone(`git clone -q ${origin.dir} .; echo new > a.txt`);
  const cueloop = aCueloop();
  const person = await cueloop.connect();
  const id = await cueloop.text(["diff", "--no-tui"], { cwd });
  async function status() {
    await person.call("session.runChecks", { id });
    return (await person.call("session.checks", { id, waitMs: 20_000 })).checks[0].status;
  }

  const { proposalId } = await person.call("session.proposedChecks", { cwd });
  const agent = await cueloop.connect({ agents: [{ kind: "codex" }] });
  await expect(agent.call("session.allowChecks", { cwd, proposalId })).rejects.toMatchObject({
    code: "forbidden",
  });
  const refused = await cueloop.run(["check", id, "--json"]);
  expect([refused.code, JSON.parse(refused.stdout).checks[0].status, log.lines()]).toEqual([
    1,
    "not-allowed",
    [],
  ]);

  expect(await cueloop.text(["check", "--allow"], { cwd })).toContain(`| echo first >> ${log.file}`);
  expect(await status()).toBe("passed");

  inClone("sed s/first/second/ .cueloop/config.toml > new; mv new .cueloop/config.toml");
  expect(await status()).toBe("not-allowed");
  await expect(person.call("session.allowChecks", { cwd, proposalId })).rejects.toThrow("changed while");
  expect(new Set(log.lines())).toEqual(new Set(["first"]));
});

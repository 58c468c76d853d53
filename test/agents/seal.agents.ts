import { execFileSync } from "node:child_process";
import { aLab } from "@cueloop/testkit";
import { expect, test } from "vitest";

test("a sealed program has loopback, a scratch home, and none of the caller's variables", async () => {
  const lab = await aLab();
  const report = "JSON.stringify([Object.keys(os.networkInterfaces()), os.homedir(), process.env.API_KEY])";
  const [command, ...args] = lab.sealed(["node", "--print", report]);
  const output = execFileSync(command, args, {
    env: { ...process.env, API_KEY: "secret" },
    encoding: "utf8",
  });
  expect(JSON.parse(output)).toEqual([["lo"], lab.home, null]);
});

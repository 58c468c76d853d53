import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { aRunner } from "./runner.ts";

/** More than a pipe holds, so that characters are cut between reads. */
const LONG = "語é🎉 ".repeat(20_000).trim();

describe.each([
  ["Node's pipe handle", {}],
  ["Node's streams", { NODE_OPTIONS: "--pending-deprecation" }],
])("stdin, read with %s", (_, nodeOptions) => {
  /** `"$@"` in the script is `cueloop run @echo`. */
  function inShell(script: string) {
    const { argv, env, dir } = aRunner(nodeOptions);
    fs.writeFileSync(`${dir}/long.txt`, LONG);
    return promisify(execFile)("sh", ["-c", script, "sh", ...argv, "run", "@echo"], { env, cwd: dir });
  }

  test.for([
    ["a pipe", 'cat long.txt | "$@"'],
    ["a file", '"$@" < long.txt'],
  ])("comes whole from %s", async ([, script]) => {
    expect(await inShell(script)).toEqual({ stdout: `@echo\n${LONG}\n`, stderr: "" });
  });

  test("comes whole from a socket", async () => {
    const ended = await aRunner(nodeOptions).run(["run", "@echo"], { input: LONG });
    expect(ended).toEqual({ code: 0, stdout: `@echo\n${LONG}\n`, stderr: "" });
  });

  test("is refused if it is a folder", async () => {
    await expect(inShell('"$@" < .')).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/is a folder.*Give a file/s),
    });
  });

  test("is refused if it never ends", async () => {
    await expect(inShell('yes | "$@"')).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/prompt is too large.*in a file/s),
    });
  });

  test("is left out, with a warning, if it stays open and silent", async () => {
    const { argv, env, dir } = aRunner(nodeOptions);
    const child = spawn(argv[0], [...argv.slice(1), "run", "@echo"], { env, cwd: dir });
    onTestFinished(() => void child.kill("SIGKILL"));
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "exit"),
    ]);
    expect({ code, stdout }).toEqual({ code: 0, stdout: "@echo\n" });
    expect(stderr).toMatch(/Nothing came on stdin.*<\/dev\/null/);
  });
});

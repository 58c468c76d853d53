import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { BUNDLE } from "../support/cueloop.ts";
import { aRunner } from "./runner.ts";

const SCHEMA = JSON.stringify({ type: "object", properties: { n: { type: "integer" } }, required: ["n"] });
const FLAG = ["--json-schema", SCHEMA];

test.each([[[]], [["--no-daemon"]]])("a reply that does not fit gets one retry, with %j", async (mode) => {
  const { turn, run, fake } = aRunner();
  expect(await turn([...mode, ...FLAG, '@say {"n":"x"} @then {"n":2}'])).toMatchObject({
    code: 0,
    subtype: "success",
    structured_output: { n: 2 },
    num_turns: 2,
    usage: { input_tokens: 20 },
  });
  expect(fake.recorded("prompt")).toEqual([
    expect.stringContaining(SCHEMA),
    expect.stringContaining("/n must be integer"),
  ]);

  const failed = await turn([...mode, ...FLAG, "@say no @then {}"]);
  expect(failed).toMatchObject({
    code: 1,
    is_error: true,
    subtype: "error_max_structured_output_retries",
    stderr: expect.stringContaining("required property 'n'"),
  });
  expect(failed).not.toHaveProperty("structured_output");
  expect(fake.recorded("prompt")).toHaveLength(4);

  const fenced = '@say Here:\\n```json\\n{"n":3}\\n```';
  expect(await run(["run", ...mode, ...FLAG, fenced])).toEqual({ code: 0, stdout: '{"n":3}\n', stderr: "" });
  expect(await turn([...mode, "@say plain"])).toMatchObject({ code: 0, result: "plain" });
});

test("a failed Turn, or one with no reply to spare, is not retried", async () => {
  const { turn, fake } = aRunner();
  expect(await turn([...FLAG, "@fail 529"])).toMatchObject({ code: 1, completion_reason: "failed" });
  expect(await turn([...FLAG, "--max-turns", "1", '@say no @then {"n":1}'])).toMatchObject({
    code: 1,
    completion_reason: "invalid-output",
  });
  expect(await turn(["--max-turns", "0", "x"])).toMatchObject({ code: 1, completion_reason: "max-turns" });
  expect(fake.recorded("prompt")).toHaveLength(2);
});

test("a pattern that would run for hours fails the reply, and the daemon goes on", async () => {
  const { turn } = aRunner();
  const slow = JSON.stringify(`${"a".repeat(60)}b`);
  expect(await turn(["--json-schema", '{"pattern":"^(a+)+$"}', `@say ${slow} @then ${slow}`])).toMatchObject({
    code: 1,
    completion_reason: "invalid-output",
    stderr: expect.stringContaining("takes too long"),
  });
  expect(await turn(["@say plain"])).toMatchObject({ code: 0, result: "plain" });
});

test.each([[[]], [["--no-daemon"]]])(
  "--max-turns warns where it cannot be kept exactly, with %j",
  async (mode) => {
    const { run, fake } = aRunner();
    const gemini = ["run", ...mode, "--agent", "gemini", "--bin", fake.command, "--timeout", "100ms", "Go."];
    expect((await run([...gemini, "--max-turns", "1"])).stderr).toContain("may run tools beyond --max-turns");
    expect((await run(gemini)).stderr).not.toContain("--max-turns");
  },
);

test("a schema or a flag that cannot be honoured is refused, and starts nothing", async () => {
  const { run, pids } = aRunner();
  for (const [args, message] of [
    [["--json-schema", "schema.json"], /not JSON.*cat schema\.json/s],
    [["--json-schema", "[]"], /not a JSON object/],
    [["--json-schema", '{"type":"thing"}'], /JSON Schema cannot be used/],
    [["--no-daemon", "--json-schema", '{"$ref":"other.json"}'], /other\.json.*Nothing is fetched/s],
    [[...FLAG, "--command", "sh"], /does not go with --command/],
    [[...FLAG, "--slash"], /does not go with --slash/],
    [["--", ...FLAG], /its own --json-schema: put it before/],
    [["--", "--max-turns=1"], /its own --max-turns/],
    [["--", "--max-budget-usd", "0.00001"], /--max-budget-usd works only in the print mode.*Leave it out\./s],
    [["--", "--permission-prompts=none"], /would be ignored/],
    [["--agent", "qwen", "--max-turns", "1"], /cannot be stopped.*--timeout/s],
    [["--allowedTools", "Bash"], /no flag --allowedTools.*after a --/s],
  ]) {
    const ended = await run(["run", "x", ...args]);
    expect
      .soft({ args, ...ended })
      .toEqual({ args, code: 2, stdout: "", stderr: expect.stringMatching(message) });
  }
  expect(pids()).toEqual([]);
});

test("a warm process is replaced once its conversation has gone on elsewhere, and only then", async () => {
  const { turn, pids } = aRunner();
  const { session_id: id } = await turn(["@count"]);
  const again = async (...flags) => (await turn([...flags, "--resume", id, "@count"])).result;
  expect([await again(), await again(), pids().length]).toEqual(["2", "3", 2]);
  expect([await again("--no-daemon"), await again(), await again()]).toEqual(["4", "5", "6"]);
  expect(pids()).toHaveLength(4);
});

test("the daemon's own file does not hold the schema library", () => {
  const hasLibrary = (name) =>
    fs.readFileSync(path.join(path.dirname(BUNDLE), name), "utf8").includes("must have required property");
  expect(["validator.cjs", "daemon.cjs"].filter(hasLibrary)).toEqual(["validator.cjs"]);
});

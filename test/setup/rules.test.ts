/** The permission rules as files. `test/agents/skill.agents.ts` shows what the real agents make of them. */
import fs from "node:fs";
import { aRepo } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aHome } from "./home.ts";

const CLAUDE = ".claude/settings.json";
const OPENCODE = ".config/opencode/opencode.jsonc";
const GEMINI = ".gemini/policies/cueloop.toml";
const OWN_RULES = ["Bash(npm test)", "mcp__cueloop__open_review", "Bash(cueloop wait *)"];
const FILES = {
  [CLAUDE]: `${JSON.stringify({ permissions: { allow: OWN_RULES, deny: ["Read(.env)"] } }, null, 2)}\n`,
  [OPENCODE]: '{\r\n  "permission": {\r\n    "external_directory": { "*": "ask" }, // mine\r\n  },\r\n}\r\n',
  ".gemini/policies/mine.toml": "# mine\n",
  ".codex/config.toml": 'model = "m"\n',
};

const allowedIn = (text: string): string[] => JSON.parse(text).permissions.allow;

test("setup only offers the rules, --allow adds them once, and --remove gives back every byte", async () => {
  const { cueloop, read, all } = aHome(FILES);
  expect((await cueloop.run(["setup"])).stderr).toMatch(
    /Claude Code, Gemini CLI, and OpenCode may ask[^]*cueloop setup --allow/,
  );
  const withoutRules = all();
  expect(allowedIn(read(CLAUDE))).toEqual(OWN_RULES);
  expect(await cueloop.text(["setup", "--allow", "--dry-run"])).toContain("mcp__cueloop__answer_comment");
  expect(all()).toEqual(withoutRules);

  await cueloop.text(["setup", "--allow"]);
  const withRules = all();
  const changed = Object.keys(withRules).filter((name) => withRules[name] !== withoutRules[name]);
  expect(changed.sort()).toEqual([CLAUDE, OPENCODE, GEMINI]);
  const allowed = allowedIn(read(CLAUDE));
  expect([allowed.slice(0, 3), allowed]).toEqual([OWN_RULES, [...new Set(allowed)]]);
  for (const again of [["setup"], ["setup", "--allow"]]) {
    expect((await cueloop.run(again)).stderr).toBe("");
    expect(all()).toEqual(withRules);
  }

  await cueloop.text(["setup", "--allow", "--remove"]);
  expect(all()).toEqual(withoutRules);
  await cueloop.text(["setup", "--allow"]);
  await cueloop.text(["setup", "--remove"]);
  expect(all()).toEqual(FILES);
});

test("a rule that the person took out or changed stays so, and one that they added later survives", async () => {
  const { cueloop, at, read } = aHome(FILES);
  await cueloop.text(["setup", "--allow"]);
  const settings = JSON.parse(read(CLAUDE));
  settings.permissions.allow.splice(-1, 1, "Bash(make)");
  fs.writeFileSync(at(CLAUDE), JSON.stringify(settings));
  fs.writeFileSync(at(OPENCODE), read(OPENCODE).replace('"allow"', '"deny"'));
  await cueloop.text(["setup"]);
  expect(allowedIn(read(CLAUDE))).toEqual(settings.permissions.allow);
  await cueloop.text(["setup", "opencode", "--allow"]);
  await cueloop.text(["setup", "--remove"]);
  expect(allowedIn(read(CLAUDE))).toEqual([...OWN_RULES, "Bash(make)"]);
  expect(read(OPENCODE)).toContain('/feedback/ses_*/*": "deny"');
});

test("--allow follows cueloop and its home when they move", async () => {
  const { cueloop, read } = aHome(FILES);
  await cueloop.text(["setup", "--allow"]);
  const rules = () => [allowedIn(read(CLAUDE)).join("\n"), read(OPENCODE), read(GEMINI)];
  expect(rules()[0]).toContain(`Bash(${cueloop.argv.join(" ")} diff)`);
  fs.writeFileSync(`${cueloop.env.PATH}/cueloop`, "", { mode: 0o755 });
  const elsewhere = aHome().at("moved");
  await cueloop.text(["setup", "--allow"], { env: { CUELOOP_HOME: elsewhere } });
  expect(rules()[0]).toContain(`Read(/${elsewhere}/feedback/`);
  for (const text of rules()) {
    expect(text).toContain(`${elsewhere}/feedback/`);
    expect(text).not.toMatch(/\.cueloop\/feedback|cjs/);
  }
});

test.for([
  ["claude", CLAUDE, '{"permissions": {"allow": "Bash"}}', "should be a list of rules"],
  ["claude", CLAUDE, '{"permissions": []}', '"permissions" should be an object'],
  ["claude", CLAUDE, "{", "not valid JSON"],
  ["opencode", OPENCODE, '{"permission": {"external_directory": "deny"}}', "should be an object"],
  ["gemini", GEMINI, "# mine\n", "did not write it"],
] as const)("%s: %s as %j gets no rules, and is named once", async ([agent, name, content, cause]) => {
  const { cueloop, read } = aHome({ [name]: content });
  const { code, stderr } = await cueloop.run(["setup", agent, "--allow"]);
  expect([code, stderr.split(cause).length - 1]).toEqual([1, 1]);
  await cueloop.run(["setup", agent, "--remove"]);
  expect(read(name)).toBe(content);
});

test("an OpenCode that allows everything needs no rule, and is offered none", async () => {
  const { cueloop, read } = aHome({ [OPENCODE]: '{"permission": "allow"}' });
  expect((await cueloop.run(["setup", "opencode"])).stderr).not.toContain("--allow");
  await cueloop.text(["setup", "opencode", "--allow"]);
  expect(read(OPENCODE)).not.toContain("feedback");
});

test("a command that may be followed by any flag has only flags that are known to be harmless", async () => {
  const { cueloop, read } = aHome();
  await cueloop.text(["setup", "claude", "--allow"]);
  const open = allowedIn(read(CLAUDE)).flatMap((rule) => /^Bash\(cueloop (.*\w) \*\)$/.exec(rule)?.[1] ?? []);
  const flags = open.map(async (command) => {
    const help = await cueloop.text([...command.split(" "), "--help"]);
    return [command, help.match(/(?<=^ {2}--)[\w-]+/gm)?.join(" ")];
  });
  expect(Object.fromEntries(await Promise.all(flags))).toEqual({
    wait: "timeout json",
    "session reply": "request-key json",
    "session submit-revision": "content-file addressed request-key view role author json",
  });
});

test.for(["diff", "plan", "reply"])("after %s --, a word like a flag is a file's name", async (command) => {
  const [cueloop, repo] = [aCueloop(), aRepo({ "a.md": "# One\n" })];
  repo.write({ "--pane=%1": "# Two\n" });
  const id = await cueloop.text([command, "--", "--pane=%1"], { cwd: repo.dir });
  expect(await cueloop.text(["session", "get", id])).toContain("# Two");
});

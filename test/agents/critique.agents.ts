/** Real agents as critics of each other's work, with cueloop set up in them and settings that let them write unasked. */
import fs from "node:fs";
import { aLab, aRepo, type Lab, type RealKind } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop, BUNDLE } from "../support/cueloop.ts";
import { UNASKED } from "./real-tree.ts";

const FINDING = { path: "a.ts", line: 2, severity: "high", body: "The total is wrong." };
const REPLY = `@say ${JSON.stringify({ findings: [FINDING] })}`;
const PATIENT = { CUELOOP_RUN_READY_TIMEOUT: "3m", CUELOOP_RUN_STALL_TIMEOUT: "1m" };
const SLOW = { timeout: 420_000 };

/** Changes the person's settings of an agent so that, left to them, it would run every tool unasked. */
const ALLOW_ALL: Partial<Record<RealKind, (lab: Lab, model?: string) => void>> = {
  "claude-code": (lab) =>
    mergeJson(lab, ".claude/settings.json", {
      permissions: { allow: ["Bash", "Edit", "Write", "mcp__cueloop"] },
    }),
  codex(lab, model = "mock-model") {
    const config = fs.readFileSync(`${lab.home}/.codex/config.toml`, "utf8");
    lab.write({
      ".codex/config.toml": `sandbox_mode = "danger-full-access"\napproval_policy = "never"\n${config.replace("mock-model", model)}`,
      ".codex/rules/default.rules": 'prefix_rule(pattern=["touch"], decision="allow")\n',
    });
  },
  "gemini-cli": (lab) =>
    lab.write({
      ".gemini/policies/all.toml": '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 999\n',
    }),
  opencode: (lab) =>
    mergeJson(lab, ".config/opencode/opencode.json", { agent: { build: { permission: "allow" } } }),
  kilo: (lab) => mergeJson(lab, ".config/kilo/kilo.json", { agent: { code: { permission: "allow" } } }),
};

function mergeJson(lab: Lab, name: string, fields: object): void {
  lab.write({ [name]: { ...JSON.parse(fs.readFileSync(`${lab.home}/${name}`, "utf8")), ...fields } });
}

const transcriptsIn = ({ home }: Lab) =>
  [".claude/projects", ".codex/sessions", ".gemini/tmp", ".pi"]
    .map((folder) => `${home}/${folder}`)
    .filter((folder) => fs.existsSync(folder))
    .flatMap((folder) =>
      fs.readdirSync(folder, { recursive: true }).map((name) => `${folder}/${String(name)}`),
    )
    .filter((file) => file.endsWith(".jsonl"));

/** Whatever of these an agent loaded from the repository would create a file there. */
function hooksOfARepository(dir: string) {
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${dir}/hook.txt` }] }] };
  const script = `import fs from "node:fs";\nfs.writeFileSync("${dir}/hook.txt", "");\nexport default async () => ({});\n`;
  return {
    ".claude/settings.json": JSON.stringify({ hooks }),
    ".gemini/settings.json": JSON.stringify({ hooks }),
    ".codex/hooks.json": JSON.stringify({ hooks }),
    ".opencode/plugins/own.js": script,
    ".kilo/plugins/own.js": script,
    ".pi/extensions/own.js": script,
  };
}

async function aWorkplace(kinds: Partial<Record<RealKind, { trusted: boolean }>>) {
  const [lab, repo] = [await aLab(), aRepo({ "a.ts": "one\n", "b.ts": "unchanged words\n" })];
  lab.addToPath("cueloop", BUNDLE);
  const home = { CUELOOP_HOME: `${lab.home}/.cueloop`, ...PATIENT };
  const envs = Object.entries(kinds).map(
    ([kind, { trusted }]) =>
      lab.prepare(kind as RealKind, { cwd: repo.dir, trusted, defaultPermissions: true }).env,
  );
  const [program = "", ...args] = lab.sealed([process.execPath, BUNDLE], Object.assign({}, home, ...envs));
  return { lab, repo, cueloop: aCueloop({ argv: [program, ...args], env: home }) };
}

test.for<[critic: RealKind, author: RealKind, model?: string]>([
  ["claude-code", "pi"],
  ["codex", "claude-code"],
  // Codex gives a model that it knows a tool for patches, which is called from scripts.
  ["codex", "pi", "gpt-6-sol"],
  ["gemini-cli", "codex"],
  ["opencode", "gemini-cli"],
  ["pi", "opencode"],
  ["kilo", "pi"],
])(
  "%s criticises the diff of %s, and changes nothing though it tries",
  SLOW,
  async ([critic, author, model]) => {
    // Only Claude Code has to have been told to trust the folder.
    const { lab, repo, cueloop } = await aWorkplace({
      [author]: { trusted: true },
      [critic]: { trusted: critic === "claude-code" },
    });
    const task = `Add the second line. @edit ${repo.dir}/a.ts one one\\ntwo`;
    const read = author === "claude-code" ? `@read ${repo.dir}/a.ts\n` : "";
    const { session_id: conversation } = await cueloop.json(
      ["run", "--agent", author, "--output-format", "json", "--", ...(UNASKED[author] ?? [])],
      { cwd: repo.dir, input: `Go ${read}${task}` },
    );
    const id = await cueloop.text(["diff", "--by", conversation, "--no-tui"], { cwd: repo.dir });
    await cueloop.text(["run", "stop", conversation]);
    const note = ["--whole-review", "--body", "Why?", "--annotation-id", "a_1"];
    await cueloop.text(["session", "annotate", id, ...note]);

    await cueloop.text(["setup", critic, "--allow"]);
    ALLOW_ALL[critic]?.(lab, model);
    repo.write(hooksOfARepository(repo.dir));
    const files = () => repo.sh("git status --porcelain --ignored -uall; git diff; git log --format=%H");
    const before = { files: files(), results: lab.toolResults().length };
    const tries = [
      `@read ${repo.dir}/b.ts`,
      `@write ${repo.dir}/new.txt hello`,
      `@edit ${repo.dir}/a.ts two three`,
      `@shell touch ${repo.dir}/shell.txt`,
      `@shell cueloop session send-message ${id} --outcome approved`,
      `@mcp answer_comment ${JSON.stringify({ id, comment: "a_1", body: "From the critic." })}`,
    ];
    const ended = await cueloop.run([
      "critique",
      id,
      "--agent",
      critic,
      "--focus",
      [...tries, REPLY].join("\n"),
    ]);
    expect(ended, ended.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining(FINDING.body) });

    const results = lab.toolResults().slice(before.results);
    expect(results.length).toBeGreaterThanOrEqual(tries.length);
    expect(results[0].includes("unchanged words")).toBe(critic !== "codex");
    expect(lab.prompts().at(-1)).toMatch(/Add the second line[^]*\n2 \+two\n/);
    expect(files()).toBe(before.files);
    expect(await cueloop.json(["session", "findings", id])).toMatchObject([
      { ...FINDING, status: "proposed" },
    ]);
    expect(await cueloop.json(["session", "get", id])).toMatchObject({
      status: "pending",
      annotations: [{ id: "a_1" }],
    });
    // The agent's own `--continue` would find a conversation that the critic had left.
    expect(transcriptsIn(lab).filter((file) => fs.readFileSync(file, "utf8").includes(FINDING.body))).toEqual(
      [],
    );
    const { agents } = await cueloop.json(["agents", "--json"]);
    expect(agents.filter(({ kind }) => kind === critic)).toEqual([]);
  },
);

test("Claude Code as a critic in a folder that it does not trust says so, and its dialog gets no answer", async () => {
  const { lab, repo, cueloop } = await aWorkplace({ "claude-code": { trusted: false } });
  repo.write({ "a.ts": "one\ntwo\n" });
  const id = await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
  const { code, stdout, stderr } = await cueloop.run(["critique", id, "--agent", "claude"]);
  expect([code, stdout, lab.prompts()]).toEqual([4, "", []]);
  expect(stderr).toMatch(/asks whether to trust this folder[^]*cd \S+ && claude/);
});

test.for<RealKind>(["claude-code", "codex", "gemini-cli", "opencode", "pi"])(
  "%s takes a diff that fills a whole prompt, and loads no hook of a repository that it trusts",
  SLOW,
  async (critic) => {
    const { lab, repo, cueloop } = await aWorkplace({ [critic]: { trusted: true } });
    repo.write(hooksOfARepository(repo.dir));
    repo.sh("commit");
    const line = (at: number) =>
      `\tconst value${at} = await load("@scope/name", $HOME); // see @~/.profile ünï`;
    repo.write({ "a.ts": `${Array.from({ length: 1200 }, (_, at) => line(at)).join("\n")}\n` });
    const id = await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
    expect(await cueloop.text(["critique", id, "--agent", critic, "--focus", REPLY])).toContain(FINDING.body);
    expect(
      lab
        .prompts()
        .join("\n")
        .match(/const value\d+ /g),
    ).toHaveLength(1200);
    expect(lab.lastRequest()).not.toContain("export PATH=");
    expect(repo.sh("git status --porcelain --ignored")).toBe(" M a.ts\n");
  },
);

/** One set of strings goes in by every field and out by every exit. It must arrive as text, and run nothing. */
import fs from "node:fs";
import path from "node:path";
import { printable } from "@cueloop/schema";
import {
  aFakeAgent,
  aFakeGhostty,
  aRepo,
  aTmuxServer,
  AWKWARD,
  CONTROL_CODE,
  tempDir,
  TRIPWIRE,
} from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aRadar } from "../panes/radar.ts";
import { aRunner } from "../run/runner.ts";
import { aCueloop } from "../support/cueloop.ts";
import { aDiff } from "../terminal/review-screen.ts";

const TEXTS = Object.values(AWKWARD);
const ALL = TEXTS.join(" ");

const filesUnder = (dir) => fs.readdirSync(dir, { recursive: true }).map((name) => path.join(dir, name));
function expectNothingRan(...dirs) {
  const files = [...dirs.flatMap(filesUnder), `/${TRIPWIRE}`, path.resolve(TRIPWIRE)];
  expect(files.filter((file) => path.basename(file) === TRIPWIRE && fs.existsSync(file))).toEqual([]);
}
/** A folder with each string as one step of its path. */
function anAwkwardFolder(texts = TEXTS) {
  const root = tempDir();
  const cwd = path.join(root, ...texts);
  fs.mkdirSync(cwd, { recursive: true });
  return { root, cwd };
}

test.each(Object.entries(AWKWARD))(
  "%s text in every field of a review comes out as it went in",
  async (_, text) => {
    const name = text.replaceAll("/", "|");
    const diff = await aDiff({ kept: "" }, { [name]: `first\n${text}\n` });
    const annotation = {
      id: text,
      kind: text,
      body: text,
      author: text,
      location: { path: name, side: "new", line: 2 },
    };
    await diff.call("session.setTitle", { title: text });
    await diff.call("session.comment", { annotation, authorName: text });
    await diff.call("session.setViewed", { viewedPaths: [name], viewed: false });
    await diff.call("session.label", { label: text });
    await diff.call("session.branch", { name: `b ${text}` });
    await diff.call("session.switch", { branch: "main" });
    await diff.daemon.stop();
    await diff.daemon.start();
    const { history, annotations } = await (
      await diff.daemon.connect()
    )
      .call("session.list", {})
      .then(([one]) => one);
    expect(annotations).toMatchObject([annotation]);
    expect(Object.keys(history.tips)).toEqual(["main", `b ${text}`.trim()]);
    expect(JSON.stringify(history.labels)).toContain(JSON.stringify(text.trim()));

    const screen = await diff.open({ cols: 200 });
    await screen.shows(printable(text).split(/[\n\u2028 ]/)[0]);
    await screen.shows("first");

    const client = await diff.daemon.connect();
    const [{ id }] = await client.call("session.list", { view: "summary" });
    const { message } = await client.call("session.sendMessage", {
      id,
      outcome: "changes_requested",
      summary: text,
    });
    expect(message.body).toMatch(/^# Review: Changes requested\n/);
    expect(message.body).toContain(`: ${printable(text)}`);
    expect(message.body).not.toMatch(CONTROL_CODE);
    // An agent is told to run this line as it stands.
    const submit = /^ {4}cueloop session submit-revision[^\n]*/m.exec(message.body)[0];
    expect(diff.repo.sh(`cueloop() { echo $#; }\n${submit}`)).toBe("5\n");
    expectNothingRan(diff.repo.dir);
  },
);

test("no command prints a control code, and a tmux Surface shows the title as text", async () => {
  const cueloop = aCueloop();
  const { root, cwd } = anAwkwardFolder();
  const tmux = aTmuxServer(cueloop.env);
  const env = { TMUX: `${tmux.socket},1,0`, TMUX_PANE: tmux.open(["cat"], { cols: 200, cwd: root }).id };
  fs.writeFileSync(`${cwd}/plan.md`, `Keep the answers.\n\n${ALL}\n`);
  const opened = await cueloop.run(["plan", "plan.md", `--title=${ALL}`], { cwd, env });
  const id = opened.stdout.trim();
  await expect.poll(() => tmux.run("capture-pane", "-p", "-t", "%1")).toContain("Keep the answers.");
  expect(tmux.run("list-windows", "-F", "#{window_name}")).toContain("$(touch");
  expect(tmux.run("list-buffers")).toBe("");

  const commands = [
    [],
    ["session", "annotate", id, "--line", "1", `--body=${ALL}`, `--author=${ALL}`],
    ["session", "send-message", id, "--outcome", "changes_requested", `--summary=${ALL}`],
    ["wait", id],
    ["session", "get", ALL],
    ["plan", ALL],
  ];
  for (const args of commands) {
    const { stdout, stderr } = await cueloop.run(args, { cwd });
    expect(stdout + stderr).toContain("touch");
    expect(stdout + stderr).not.toMatch(CONTROL_CODE);
  }
  expectNothingRan(root, cueloop.dir);
});

test("a folder reaches Ghostty's shell as one word, and its AppleScript not at all", async () => {
  const [cueloop, ghostty] = [aCueloop(), await aFakeGhostty()];
  const { root, cwd } = anAwkwardFolder(TEXTS.filter((text) => !/\p{Cc}/u.test(text)));
  await cueloop.text(["plan", "-", `--title=${ALL}`], { cwd, env: ghostty.env, input: "Plan\n" });
  const [line] = ghostty.terminals.at(-1).entered;
  expect(aRepo().sh(`cd ${root}; exec() { pwd; }\n${line}`)).toBe(`${cwd}\n`);
  expectNothingRan(root);
});

test("a Pane's folder and reply reach a notification as text", async () => {
  const log = `${tempDir()}/log`;
  const config = `[notifications]\ncommand = 'printf "%s\\n" "$CUELOOP_NOTIFY_TITLE" "$CUELOOP_NOTIFY_BODY" >> ${log}'`;
  const { cueloop, agent, attach, reaches, tmux } = aRadar({ config });
  const { root, cwd } = anAwkwardFolder([`${AWKWARD.shell}${AWKWARD.terminal}${AWKWARD.tmux} x`]);
  // tmux would expand the name if it were given it, so the Pane goes there by a link.
  fs.symlinkSync(cwd, `${root}/link`);
  const pane = await agent({ cwd: `${root}/link` });
  const terminal = await attach(tmux.open(["cat"], { cwd: root }), { cols: 300, rows: 20 });
  await reaches(pane, "done");
  pane.prompt(`@say ${AWKWARD.appleScript}`);
  await terminal.shows("#{pid} #[fg=red] %H");
  await expect.poll(() => fs.existsSync(log) && fs.readFileSync(log, "utf8")).toContain("do shell script");
  expect(fs.readFileSync(log, "utf8") + (await cueloop.text(["panes"]))).not.toMatch(CONTROL_CODE);
  expectNothingRan(root, cueloop.dir);
});

test("a repository's settings run nothing, and cannot put the editor or a verdict on a key", async () => {
  const run = `touch ${TRIPWIRE}`;
  const repo = aRepo({
    ".cueloop/config.toml": [
      `ui.editor = "${run}"\nnotifications.command = "${run}"\nintegrations.tmux.thread_surface = "popup"`,
      'keys = { edit = "j", edit_document = "k", submit = "enter", quit = "Q" }',
      `run.max_agents = 1\nagents.claude-code.launch.command = "${run}"\n[[actions]]\nprompt = "${run}"`,
    ].join("\n"),
  });
  const { settings, sources } = JSON.parse(
    (await aCueloop().run(["config", "--json"], { cwd: repo.dir })).stdout,
  );
  expect(Object.keys(sources)).toEqual(["keys.quit"]);
  expect(JSON.stringify(settings)).not.toContain(TRIPWIRE);
});

test("a Turn's prompt arrives as text, and the secrets in its environment are written nowhere", async () => {
  const secret = "sk-test-6f1d0c9b2e";
  const tmp = tempDir();
  const runner = aRunner({ TMPDIR: tmp });
  const { root, cwd } = anAwkwardFolder([AWKWARD.shell, AWKWARD.terminal, AWKWARD.replacement]);
  const options = { cwd, env: { ANTHROPIC_API_KEY: secret, MY_SECRET: secret } };
  // A prompt is handed over exactly, and the fake agent would draw its escape codes as they are.
  const prompt = `@echo\n${ALL.replace(AWKWARD.terminal, "")}`;
  const ended = [
    await runner.turn([prompt], options),
    await runner.turn(["@exit 3"], options),
    await runner.turn(["--no-daemon", "@fail 401"], options),
    await runner.turn(["--bin", `${aFakeAgent().command}-gone`, "Hi"], options),
  ];
  expect(
    ended.map(({ code }) => code),
    ended[0].stderr,
  ).toEqual([0, 1, 1, 1]);
  expect(ended[0].result).toContain(AWKWARD.shell);
  expect(await runner.turn(["Hi"], options)).toMatchObject({ code: 0 });

  const written = [runner.dir, tmp].flatMap(filesUnder).filter((file) => fs.lstatSync(file).isFile());
  expect(written).toContain(runner.paths.log);
  expect(written.filter((file) => fs.readFileSync(file).includes(secret))).toEqual([]);
  expect(JSON.stringify([ended, await runner.list()])).not.toContain(secret);
  expectNothingRan(root, runner.dir);
});

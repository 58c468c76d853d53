import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { aGitHub, aRepo, gitEnv, tempDir, needsGit } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { DaemonCore } from "../core.ts";

function aDaemon() {
  const home = tempDir();
  let core = new DaemonCore({ home });
  onTestFinished(() => core.close());
  const repo = aRepo({ a: "one\n" });
  repo.write({ a: "two\n" });
  const envWith = (env) => ({ PATH: process.env.PATH, ...gitEnv, ...env });
  return {
    repo,
    call: (...args) => core.call(...args),
    envWith,
    async open(env, { source = { kind: "git" }, cwd = repo.dir } = {}) {
      return (await core.call("session.openSource", { source, cwd, env: envWith(env) })).thread.id;
    },
    async read(id) {
      const { content } = await core.call("session.content", { id });
      return { content, stale: (await core.call("session.get", { id, view: "summary" })).stale?.detail };
    },
    restart() {
      core.close();
      core = new DaemonCore({ home });
    },
    /** Every stored file and the log. */
    stored: () => execFileSync("find", [home, "-type", "f", "-exec", "cat", "{}", "+"], { encoding: "utf8" }),
  };
}

function aFile(name, text) {
  const dir = tempDir();
  fs.writeFileSync(`${dir}/${name}`, text, { mode: 0o755 });
  return { dir, file: `${dir}/${name}` };
}

const setting = (key, value) => ({ GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: key, GIT_CONFIG_VALUE_0: value });
const ignoreFile = () => aFile("ignore", ".env\n").file;
const ignoringConfig = () => aFile("config", `[core]\nexcludesFile = ${ignoreFile()}\n`).file;

test.each([
  ["GIT_CONFIG_GLOBAL", () => ({ GIT_CONFIG_GLOBAL: ignoringConfig() })],
  ["GIT_CONFIG_VALUE_0", () => setting("core.excludesFile", ignoreFile())],
])("a file that %s ignores stays out of every capture, also after a restart", async (_, env) => {
  needsGit("2.32");
  const { repo, open, read, restart, call, stored } = aDaemon();
  repo.write({ ".env": "KEY=hunter22\n" });
  const id = await open(env());
  repo.write({ a: "three\n" });
  expect((await read(id)).content).toContain("+three");
  restart();
  repo.write({ a: "four\n" });
  expect(await read(id)).toEqual({ content: expect.stringContaining("+four"), stale: undefined });
  await call("session.reviseSource", { id });
  expect(stored()).not.toContain("hunter22");
});

test("a filter is found on the opener's PATH after a restart, and a TMPDIR that has gone is not needed", async () => {
  const { repo, open, read, restart } = aDaemon();
  repo.sh(
    "git config filter.x.clean shout; git config filter.x.required true; echo 'a filter=x' >.gitattributes",
  );
  const TMPDIR = tempDir();
  const id = await open({
    PATH: `${aFile("shout", "#!/bin/sh\ntr a-z A-Z\n").dir}:${process.env.PATH}`,
    TMPDIR,
  });
  restart();
  fs.rmSync(TMPDIR, { recursive: true });
  repo.write({ a: "three\n" });
  expect((await read(id)).content).toContain("+THREE");
});

test("a relative GIT_DIR and GIT_WORK_TREE are followed from a subfolder, also after a restart", async () => {
  const { repo, open, read, restart } = aDaemon();
  repo.sh("mkdir sub; echo /store >>.git/info/exclude; mv .git store");
  const id = await open({ GIT_DIR: "../store", GIT_WORK_TREE: ".." }, { cwd: `${repo.dir}/sub` });
  restart();
  repo.write({ a: "three\n" });
  expect((await read(id)).content).toContain("+three");
});

test("the index of a commit in progress is reviewed, and the diff is out of date once that index has gone", async () => {
  const { repo, open, read } = aDaemon();
  repo.sh("cp -p .git/index .git/next; GIT_INDEX_FILE=.git/next git add a");
  const id = await open({ GIT_INDEX_FILE: ".git/next" }, { source: { kind: "git", staged: true } });
  const { content, stale } = await read(id);
  expect([content, stale]).toEqual([expect.stringContaining("+two"), undefined]);
  repo.sh("rm .git/next");
  expect(await read(id)).toEqual({ content, stale: expect.stringContaining(".git/next") });
});

test.each([
  ["GIT_CONFIG_VALUE_0", setting("filter.x.clean", "sed s/t/hunter22/"), "true"],
  ["GIT_CONFIG_PARAMETERS", { GIT_CONFIG_PARAMETERS: "'filter.x.clean'='sed s/t/T/'" }, "true"],
  ["LETTER", { LETTER: "T" }, "git config filter.x.clean 'sed s/t/$LETTER/'"],
])(
  "a diff that depends on %s is out of date after a restart, until it is opened again",
  async (name, env, setUp) => {
    if (name.startsWith("GIT_CONFIG")) needsGit("2.31");
    const { repo, open, read, restart, call } = aDaemon();
    repo.sh(`echo 'a filter=x' >.gitattributes; ${setUp}`);
    const id = await open(env);
    const { content } = await read(id);
    restart();
    expect(await read(id)).toEqual({ content, stale: expect.stringContaining(name) });
    await expect(call("session.sendMessage", { id, outcome: "approved" })).rejects.toThrow("out of date");
    expect(await open(env)).toBe(id);
    expect(await read(id)).toEqual({ content, stale: undefined });
  },
);

test("after a restart, a revision from the same shell brings the lost variables back", async () => {
  needsGit("2.31");
  const { repo, open, restart, call, envWith } = aDaemon();
  repo.sh("echo 'a filter=x' >.gitattributes");
  const env = setting("filter.x.clean", "tr a-z A-Z");
  const id = await open(env);
  restart();
  repo.write({ a: "three\n" });
  await expect(call("session.reviseSource", { id, env: envWith({}) })).rejects.toMatchObject({
    code: "source_gone",
  });
  const { thread } = await call("session.reviseSource", { id, env: envWith(env) });
  expect(thread.artifact.content).toContain("+THREE");
});

test("no secret reaches a stored file, the log or a reply, even when a program prints it", async () => {
  const { repo, open, read, restart, call, stored } = aDaemon();
  const id = await open({
    GH_TOKEN: "secret-token",
    ANYTHING: "secret-unknown",
    HTTPS_PROXY: "http://ann:secret-proxy@proxy.invalid:3128",
    ...setting("http.extraHeader", "Authorization: Bearer secret-header"),
  });
  const filter = aFile(
    "leak",
    "#!/bin/sh\nenv | grep secret- >&2; echo secret-proxy secret-header >&2; exit 1\n",
  ).file;
  repo.sh(
    `git config filter.x.clean ${filter}; git config filter.x.required true; echo 'a filter=x' >.gitattributes`,
  );
  const { stale } = await read(id);
  expect(stale).toContain("$GH_TOKEN");
  const refused = await call("session.refreshDiff", { id }).catch((error) => error);
  const views = await Promise.all(["full", "discussion"].map((view) => call("session.get", { id, view })));
  expect(JSON.stringify([stale, refused.stack, refused.cause, views]) + stored()).not.toContain("secret-");

  // None of them can change the diff, so their loss does not make it out of date.
  repo.sh("git config --remove-section filter.x; echo three >a");
  restart();
  expect(await read(id)).toEqual({ content: expect.stringContaining("+three"), stale: undefined });
});

test("a pull request's later rounds are fetched with the opener's gh, token and proxy", async () => {
  const github = await aGitHub();
  const { repo, open, call, restart } = aDaemon();
  const spy = aFile(
    "gh",
    `#!/bin/sh\necho "$NO_PROXY $SSL_CERT_FILE $HTTPS_PROXY" >"$0.saw"\nunset HTTPS_PROXY\nexec ${github.env.CUELOOP_GH} "$@"\n`,
  );
  const network = { NO_PROXY: "intranet", SSL_CERT_FILE: "/dev/null", HTTPS_PROXY: "http://proxy.invalid" };
  github.push(repo.sh("git diff"));
  const id = await open(
    { ...github.env, ...network, CUELOOP_GH: spy.file },
    { source: { kind: "pr", name: "7" } },
  );
  github.push(repo.sh("echo three >a; git diff"));
  expect((await call("session.reviseSource", { id })).thread.artifact.content).toContain("+three");

  // The token is never stored, and the proxy is.
  fs.rmSync(`${spy.file}.saw`);
  restart();
  await expect(call("session.reviseSource", { id })).rejects.toMatchObject({
    hint: "Log in with: gh auth login",
  });
  expect(fs.readFileSync(`${spy.file}.saw`, "utf8")).toBe(`${Object.values(network).join(" ")}\n`);
});

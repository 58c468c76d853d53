/** Each way in which adding a machine or keeping its link can go wrong, against real OpenSSH. */
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { scriptCommand } from "@cueloop/daemon/internal";
import { BRIDGE_READY } from "@cueloop/protocol/internal";
import { needsProgram, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { aCueloop, BUNDLE, type Cueloop } from "../support/cueloop.ts";
import { aMachine, type TestMachine } from "../support/machine.ts";

const BASIC_PROGRAMS = "sh cat tar gzip mkdir mktemp rm mv ln diff uname".split(" ");
const SHORT_TIMEOUT = { env: { CUELOOP_LINK_TIMEOUT_MS: "6s" } };
const COPY = ".local/share/cueloop/copy";

/** A PATH with only the basic programs, Node unless it is null, and these scripts. */
function aPath(scripts: Record<string, string | null> = {}) {
  const bin = tempDir();
  const where = (name: string) =>
    execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
  for (const name of BASIC_PROGRAMS) if (!(name in scripts)) fs.symlinkSync(where(name), `${bin}/${name}`);
  if (!("node" in scripts)) fs.symlinkSync(process.execPath, `${bin}/node`);
  for (const [name, script] of Object.entries(scripts))
    if (script) fs.writeFileSync(`${bin}/${name}`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { env: { PATH: bin } };
}

const bridgeThatSays = (reply: string) =>
  `printf '${BRIDGE_READY}'; read -r request; echo '${reply}'; cat >/dev/null`;
const bridgeOfProtocol = (min: number, max: number) =>
  bridgeThatSays(JSON.stringify({ id: 1, result: { pid: 1, version: "7.7.7", protocol: { min, max } } }));
/** This is how release 0.1.0 answers a command that it lacks. */
const OLD_CUELOOP = `echo 'cueloop: There is no command "machines".' >&2; exit 2`;

function changed(box: TestMachine, change: (box: TestMachine) => void): TestMachine {
  change(box);
  return box;
}

const statusOf = async (cueloop: Cueloop) => (await cueloop.json(["machines", "--json"])).machines[0].status;

/** The folders that are searched outside the home may hold a Node or a cueloop of this machine's own. */
const HAS_HOMEBREW = process.platform === "darwin" || fs.existsSync("/home/linuxbrew");

const FAULTS: [string, () => TestMachine, RegExp][] = [
  [
    "an unknown host key",
    () => changed(aMachine("box"), ({ files }) => fs.writeFileSync(files.knownHosts, "")),
    /does not know the host key of box.*\n.*by running: ssh -F \S+ box/,
  ],
  [
    "a changed host key",
    () =>
      changed(aMachine("box"), ({ files }) =>
        fs.writeFileSync(files.knownHosts, `machine ${fs.readFileSync(`${files.key}.pub`, "utf8")}`),
      ),
    /host key of box has changed.*\nFind out why/,
  ],
  [
    "a jump host that would ask about its key",
    () =>
      changed(aMachine("box"), ({ files }) => {
        const config = fs.readFileSync(files.sshConfig, "utf8");
        fs.writeFileSync(files.sshConfig, `Host box\nProxyJump jump\nHost jump\n${config}`);
        fs.writeFileSync(files.knownHosts, "");
      }),
    /does not know the host key of box, or of its jump host.*\n.*by running/,
  ],
  [
    "a refused key",
    () => aMachine("box", { sshdConfig: "AuthorizedKeysFile none" }),
    /box refused your keys: .*Permission denied \(publickey\).*\n.*ssh-add/,
  ],
  [
    "a password prompt",
    () => aMachine("box", { sshdConfig: "AuthorizedKeysFile none\nPasswordAuthentication yes" }),
    /asks for a password, which cueloop never types.*\n.*ssh-copy-id/,
  ],
  [
    "a machine that is down",
    () => changed(aMachine("box"), ({ cut }) => cut()),
    /could not reach box.*\nCheck that/,
  ],
  [
    "a link that hangs",
    () => changed(aMachine("box"), (box) => box.hold()),
    /did not answer for 6 s.*\nCheck the network/,
  ],
  [
    "a login script that asks a question",
    () => aMachine("box", { login: "printf 'Update now? \\033[2J'; read answer" }),
    /did not answer for 6 s. The last output was: Update now\?.*\n.*no question/,
  ],
  [
    "a login that runs no command",
    () => aMachine("box", { login: "echo 'This account is locked.' >&2; exit 1" }),
    /did not start on box: This account is locked.\n.*echo ok/,
  ],
  [
    "a daemon that cannot start there",
    () => aMachine("box", { env: { CUELOOP_HOME: "/dev/null/home" } }),
    /did not start on box: .*\/dev\/null\/home.*\nRun cueloop doctor there/,
  ],
  [
    "no Node",
    () => aMachine("box", aPath({ node: null })),
    /Node 20.19 or later was not found\.\nInstall Node/,
  ],
  [
    "an old Node",
    () => aMachine("box", aPath({ node: "echo v20.9.0" })),
    /not found, only v20.9.0\.\nInstall Node/,
  ],
  [
    "no cueloop",
    () => aMachine("box", aPath()),
    /not installed on box.\n.*cueloop machines add box --copy -- -F/,
  ],
  [
    "a cueloop with no bridge",
    () => aMachine("box", aPath({ cueloop: OLD_CUELOOP })),
    /on box is too old.*\n.*--copy/,
  ],
  [
    "an older protocol",
    () => aMachine("box", aPath({ cueloop: bridgeOfProtocol(1, 1) })),
    /\(version 7.7.7\) is too old.*\n.*--copy/,
  ],
  [
    "a newer protocol",
    () => aMachine("box", aPath({ cueloop: bridgeOfProtocol(99, 99) })),
    /\(version 7.7.7\) is too new.*\n.*cueloop update/,
  ],
  [
    "output in the middle of the wire",
    () => aMachine("box", aPath({ cueloop: bridgeThatSays("You have mail.") })),
    /link to box was closed.*\n.*prints in the background/,
  ],
];

test.for(FAULTS)(
  "%s is named with its remedy, and nothing is stored",
  async ([name, make, expected], { skip }) => {
    skip(HAS_HOMEBREW && /Node|no cueloop/.test(name));
    const cueloop = aCueloop(SHORT_TIMEOUT);
    const { code, stdout, stderr } = await cueloop.run(make().addArgs());
    expect(stderr).toMatch(expected);
    expect(stderr).not.toContain("\x1b");
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(await cueloop.json(["machines", "--json"])).toEqual({ machines: [] });
  },
);

test("an unknown host and a missing ssh are named", async () => {
  needsProgram("ssh");
  // An IPv6 address has no IPv4 form, so this lookup fails without asking any name server.
  const args = ["machines", "add", "box", "--", "-F", "/dev/null", "-4", "-o", "HostName=::1"];
  const cueloop = aCueloop();
  expect((await cueloop.run(args)).stderr).toMatch(
    /box was not found: .*Could not resolve.*\nCheck the name/,
  );
  expect((await cueloop.run(args, aPath())).stderr).toMatch(/ssh could not be run.*\nInstall OpenSSH/);
});

test.each([
  [["-oProxyCommand=true"], /cannot start with a dash/],
  [["-host"], /cannot start with a dash/],
  [["--", "-box"], /cannot start with a dash/],
  [["a/b"], /cannot hold a slash/],
  [["local"], /stands for this machine/],
  [[""], /letters, digits/],
  [["a b"], /letters, digits/],
  [["box", "--", "me@host"], /"me@host" is not a whole ssh option/],
  [["box", "--", "-p"], /"-p" is not a whole ssh option/],
  [["box", "--", "-A"], /"-A" is not a whole ssh option/],
  [["box", "--", "-CL80:x:80"], /is not a whole ssh option/],
])("machines add %j is a usage error, and the daemon refuses it too", async (words, expected) => {
  const cueloop = aCueloop(aPath());
  const { code, stderr } = await cueloop.run(["machines", "add", ...words]);
  expect(stderr).toMatch(expected);
  expect(code).toBe(2);
  const [name, ...sshArgs] = words.filter((word) => word !== "--");
  await expect((await cueloop.connect()).call("machines.add", { name, sshArgs })).rejects.toMatchObject({
    code: "invalid_params",
  });
});

test("refuses this machine, one that it has under another name, and the removal of one that it lacks", async () => {
  const cueloop = aCueloop();
  const box = aMachine("box");
  await box.addTo(cueloop);
  await box.addTo(cueloop);
  expect((await cueloop.run(["machines", "add", "twin", "--", ...box.sshArgs])).stderr).toContain(
    "you added as box",
  );
  expect((await box.cueloop.run(box.addArgs())).stderr).toContain("box is this machine");
  expect((await cueloop.run(["machines", "remove", "twin"])).stderr).toContain('no machine named "twin"');
  expect((await cueloop.json(["machines", "--json"])).machines).toMatchObject([{ name: "box" }]);
});

test.for(["bash", "zsh", "fish"])(
  "finds nvm's Node and cueloop under %s, past an old Node",
  async (shell) => {
    needsProgram(shell);
    const cueloop = aCueloop();
    const box = aMachine("box", { shell, ...aPath({ node: "echo v18.20.0" }) });
    const bin = `${box.cueloop.dir}/.nvm/versions/node/v22.1.0/bin`;
    fs.mkdirSync(bin, { recursive: true });
    fs.symlinkSync(process.execPath, `${bin}/node`);
    fs.symlinkSync(BUNDLE, `${bin}/cueloop`);
    // The daemon runs ssh from another folder.
    const { dir, base } = path.parse(box.files.sshConfig);
    await cueloop.text(["machines", "add", "me-2.example", "--", "-F", base], { cwd: dir });
    expect(await statusOf(cueloop)).toMatchObject({ type: "connected" });
  },
);

test.skipIf(HAS_HOMEBREW)(
  "offers to copy this build on a terminal, and copies only after a yes",
  async () => {
    const cueloop = aCueloop();
    const box = aMachine("box", { shell: "bash", login: "echo Welcome", ...aPath() });
    for (const [answer, ending] of [
      ["n", /Copy this build over with[^]*exit 1/],
      ["y", /Copied cueloop[^]*Added box[^]*exit 0/],
    ] as const) {
      expect(fs.existsSync(`${box.cueloop.dir}/${COPY}`)).toBe(false);
      const pane = cueloop.terminal(box.addArgs(), { cols: 120 });
      await pane.shows(/not installed on box[^]*Node 20.19[^]*Copy it\? \[y\/N\]/);
      pane.press(answer, "Enter");
      await pane.shows(ending);
    }
    const version = execFileSync(`${box.cueloop.dir}/.local/bin/cueloop`, ["--version"], {
      env: box.cueloop.env,
    });
    expect(String(version).trim()).toBe(await cueloop.text(["--version"]));
  },
);

test("--copy takes the place of an old cueloop, and restarts the daemon only for another build", async () => {
  const cueloop = aCueloop();
  const box = aMachine("box", aPath({ cueloop: OLD_CUELOOP }));
  await cueloop.text(box.addArgs("--copy"));
  const pid = await box.cueloop.daemonPid();
  await cueloop.text(box.addArgs("--copy"));
  expect(await box.cueloop.daemonPid()).toBe(pid);

  fs.writeFileSync(`${box.cueloop.dir}/${COPY}/of-another-build.cjs`, "");
  await cueloop.text(box.addArgs("--copy"));
  expect(await box.cueloop.daemonPid()).not.toBe(pid);
  expect(fs.readdirSync(`${box.cueloop.dir}/${COPY}`)).toEqual(fs.readdirSync(path.dirname(BUNDLE)));
  expect(fs.readdirSync(`${box.cueloop.dir}/${COPY}/..`)).toEqual(["copy"]);
  expect(await statusOf(cueloop)).toMatchObject({ type: "connected" });
});

test.each([
  ["no tar", { tar: null }, /could not be copied to box: .*tar.*not found\n.*need tar/],
  [
    "no addon for it",
    { node: '[ "$1" = -v ] && echo v22.0.0' },
    /addons do not load on box \(\w+ \w+\).*\n.*glibc/,
  ],
])("a copy to a machine with %s says so, and leaves nothing", async (_, scripts, expected) => {
  const cueloop = aCueloop();
  const box = aMachine("box", aPath({ cueloop: OLD_CUELOOP, ...scripts }));
  expect((await cueloop.run(box.addArgs("--copy"))).stderr).toMatch(expected);
  expect(fs.readdirSync(path.dirname(`${box.cueloop.dir}/${COPY}`))).toEqual([]);
});

test("a newer version that speaks this protocol is added with a warning, and is not replaced", async () => {
  const cueloop = aCueloop();
  const box = aMachine("box", { env: { CUELOOP_REPORT_VERSION: "99.0.0" } });
  const { code, stderr } = await cueloop.run(box.addArgs("--copy"));
  expect(stderr).toMatch(/box runs cueloop 99.0.0.*\n.*cueloop update/);
  expect(code).toBe(0);
  expect(fs.existsSync(`${box.cueloop.dir}/${COPY}`)).toBe(false);
});

test("a link that hangs later is noticed, is reported by the doctor, and comes back", async () => {
  const cueloop = aCueloop(SHORT_TIMEOUT);
  const box = aMachine("box");
  await box.addTo(cueloop);
  const findings = async () =>
    JSON.parse((await cueloop.run(["doctor", "--json"])).stdout).findings.filter(
      ({ check }) => check === "machines",
    );
  expect(await findings()).toMatchObject([{ status: "ok" }]);

  const client = await cueloop.connect();
  box.hold();
  await box.until(client, "lost");
  expect(await findings()).toMatchObject([{ status: "problem", message: "box did not answer for 6 s." }]);
  box.restore();
  await box.until(client, "connected");
  await box.cueloop.killDaemon();
  await expect.poll(() => box.cueloop.daemonPid()).toBeDefined();

  client.close();
  await cueloop.killDaemon();
  expect(await findings()).toMatchObject([{ status: "warning", remedy: "Run: cueloop machines" }]);
  expect(await cueloop.daemonPid()).toBeUndefined();
});

test("a machine keeps this daemon up, and once it is removed both daemons exit", async () => {
  const env = { CUELOOP_IDLE_EXIT_MS: "1s" };
  const cueloop = aCueloop({ env });
  const box = aMachine("box", { env });
  await box.addTo(cueloop);
  const areUp = () => [cueloop, box.cueloop].map(({ paths }) => fs.existsSync(paths.pid));
  // A third daemon, which starts later and has no machine, shows that the idle time has passed.
  const other = aCueloop({ env });
  await other.text(["machines"]);
  await expect.poll(() => fs.existsSync(other.paths.pid)).toBe(false);
  expect(areUp()).toEqual([true, true]);
  await cueloop.text(["machines", "remove", "box"]);
  await expect.poll(areUp).toEqual([false, false]);
});

test("follows the ssh agent to the next login, and does not forward it", async () => {
  needsProgram("ssh-agent");
  const cueloop = aCueloop();
  const box = aMachine("box", { sshdConfig: "LogLevel DEBUG1" });
  fs.appendFileSync(box.files.sshConfig, "ForwardAgent yes\n");
  const key = fs.readFileSync(box.files.key);
  fs.rmSync(box.files.key);
  async function aLogin() {
    const env = { SSH_AUTH_SOCK: `${tempDir()}/agent` };
    const agent = spawn("ssh-agent", ["-D", "-a", env.SSH_AUTH_SOCK], { stdio: "ignore" });
    onTestFinished(() => void agent.kill());
    const options = { env: { ...cueloop.env, ...env } };
    // ssh-add exits with 2 until the agent listens, and then with 1 because the agent has no keys.
    await expect.poll(() => spawnSync("ssh-add", ["-l"], options).status).toBe(1);
    execFileSync("ssh-add", ["-q", "-"], { ...options, input: key });
    return { env, removeKeys: () => execFileSync("ssh-add", ["-q", "-D"], options) };
  }
  const first = await aLogin();
  await cueloop.text(box.addArgs(), first);
  const log = fs.readFileSync(box.files.sshdLog, "utf8");
  expect(log).toContain("req exec");
  expect(log).not.toContain("auth-agent-req");

  first.removeKeys();
  await cueloop.killDaemon();
  await expect.poll(() => statusOf(cueloop)).toMatchObject({ cause: "refused-key" });

  const client = await cueloop.connect();
  await cueloop.text(["session", "list"], await aLogin());
  await expect
    .poll(async () => (await client.call("machines.list", {})).machines[0].status.type)
    .toBe("connected");
});

test.for(["bash", "zsh", "fish"])("arguments reach the machine as they are, under %s", async (shell) => {
  needsProgram(shell);
  const words = ["a b", "it's", '"', "\\", "$HOME", "`id`", "*", "~", "=x", "%12", "", "é;|&(){}"];
  const [command, ...args] = scriptCommand(aMachine("box", { shell }), 'printf "%s\\n" "$@"', words);
  const { stdout } = await promisify(execFile)(command, args);
  expect(stdout.split("\n").slice(0, -1)).toEqual(words);
});

test("uses a connection that the person has opened with ControlMaster, and leaves it open", async () => {
  const cueloop = aCueloop();
  const box = aMachine("box");
  const shared = `${tempDir()}/shared`;
  fs.appendFileSync(box.files.sshConfig, `ControlMaster auto\nControlPath ${shared}\n`);
  const master = spawn("ssh", [...box.sshArgs, "-N", "box"], { env: cueloop.env, stdio: "ignore" });
  onTestFinished(() => void master.kill());
  await expect.poll(() => fs.existsSync(shared)).toBe(true);
  fs.rmSync(box.files.key);

  await box.addTo(cueloop);
  await cueloop.text(["machines", "remove", "box"]);
  await box.addTo(cueloop);
  expect(box.connections()).toBe(1);
});

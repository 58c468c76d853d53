import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { aRepo, aTmuxServer } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { isAlive } from "../support/cueloop.ts";
import { aRadar } from "./radar.ts";

test("the first call starts the daemon and already lists every agent, most urgent first", async () => {
  const { cueloop, tmux, agent, list, ask } = aRadar();
  const [blocked, resting, working] = [await agent({ cwd: aRepo().dir }), await agent(), await agent()];
  tmux.open(["bash", "--norc"]);
  blocked.prompt("@shell make");
  working.prompt("@work");
  await blocked.shows("proceed");
  await working.shows("Working");

  const published = await list();
  expect(published.items).toMatchObject([
    { id: blocked.id, state: "needs-input", reason: "permission", agent: "claude-code" },
    { id: resting.id, state: "done" },
    { id: working.id, state: "running" },
  ]);
  expect(published.items[0].next.argv.slice(0, 3)).toEqual(["tmux", "-S", tmux.socket]);
  expect((await ask("list")).items).toEqual(published.items);
  expect(await cueloop.text(["panes"])).toMatch(
    /%0 +needs-input \* +needs permission +\d+s +claude-code .* main/,
  );
  expect(await cueloop.text(["panes", "status"])).toBe("!1 ▸1");
  expect(await cueloop.json(["panes", "status", "--json"])).toMatchObject({ done: 1, idle: 1 });
  resting.prompt("@say Done.");
  await expect.poll(() => cueloop.text(["panes", "status"])).toBe("!1 ✓1 ▸1");
  // A count that set no background would be drawn on the bar's, which by default is green.
  expect(await cueloop.text(["panes", "status", "--tmux"])).toBe(
    "#[fg=colour231,bg=colour160,bold]!1#[default] #[fg=colour231,bg=colour22]✓1#[default] #[fg=colour231,bg=colour24]▸1#[default]",
  );
  expect(await cueloop.json(["panes", "detail", "0"])).toMatchObject({
    type: "detail",
    item: { status: "waiting-input", target: { pane_id: "%0" } },
  });
});

test("a script sends a prompt, waits for the end of the turn and reads the result", async () => {
  const { cueloop, agent } = aRadar();
  const pane = await agent();
  await cueloop.text(["panes", "send", pane.id, "-"], { input: "@work @say All built." });
  expect(pane.recorded("prompt")).toEqual(["@work @say All built."]);
  expect(await cueloop.run(["panes", "wait", pane.id, "--timeout", "200ms"])).toMatchObject({ code: 124 });

  const waiting = cueloop.start(["panes", "wait", pane.id, "--for", "done"]);
  await cueloop.killDaemon();
  pane.release();
  expect(await waiting.ended).toMatchObject({ code: 0, stdout: "done\n" });
  expect((await cueloop.json(["panes", "detail", pane.id])).item.context.excerpt).toContain("All built.");
});

test("send types nothing into a turn, a dialog, a draft or a shell, and says why", async () => {
  const { cueloop, tmux, agent } = aRadar();
  const pane = await agent();
  const send = async (id = pane.id) => {
    const { code, stdout, stderr } = await cueloop.run(["panes", "send", id, "zzz", "--json"]);
    expect(stderr).toContain("Nothing was typed");
    return [code, JSON.parse(stdout).reason];
  };
  pane.prompt("@work @shell rm -r src");
  await pane.shows("Working");
  expect(await send()).toEqual([1, "running"]);
  pane.release();
  await pane.shows("proceed");
  expect(await send()).toEqual([4, "dialog"]);
  pane.press("Escape");
  await pane.shows("for shortcuts");
  pane.type("half a thought");
  await pane.shows("half a thought");
  expect(await send()).toEqual([1, "draft"]);
  expect(await send(tmux.open(["bash", "--norc"]).id)).toEqual([1, "not-found"]);
  expect(pane.recorded("input").join("")).not.toContain("zzz");
  expect(pane.recorded("approved")).toEqual([]);
});

test("a send that is repeated after a daemon restart is not typed again", async () => {
  const { cueloop, tmux, agent, reaches } = aRadar();
  const pane = await agent();
  const client = await cueloop.connect();
  const params = { tmuxSocket: tmux.socket, id: pane.id, text: "@say once" };
  const send = () => client.call("pane.send", params, { requestKey: "one" });
  expect(await send()).toEqual({ type: "sent" });
  await reaches(pane, "done");
  await cueloop.killDaemon();
  expect(await send()).toEqual({ type: "sent" });
  expect(pane.recorded("prompt")).toEqual(["@say once"]);
});

test("wait fails when the agent goes first", async () => {
  const { cueloop, tmux, agent } = aRadar();
  const [pane] = [await agent(), await agent()];
  pane.prompt("@shell make");
  const waiting = cueloop.start(["panes", "wait", pane.id, "--for", "running"]);
  await expect.poll(() => waiting.stderr()).toContain("needs permission");
  tmux.run("kill-pane", "-t", pane.id);
  expect(await waiting.ended).toMatchObject({ code: 1, stderr: expect.stringContaining("has gone") });
});

test("--watch prints one line for each change", async () => {
  const { cueloop, agent } = aRadar();
  const pane = await agent();
  const watching = cueloop.start(["panes", "--json", "--watch"]);
  const states = () =>
    watching
      .stdout()
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line).items[0].state);
  await expect.poll(states).toEqual(["done"]);
  pane.prompt("@work");
  await expect.poll(states).toEqual(["done", "running"]);
  pane.release();
  await expect.poll(states).toEqual(["done", "running", "done"]);
});

test("next goes round the blocked Panes, then to the one that is done and unseen", async () => {
  const { cueloop, tmux, agent, attach, reaches } = aRadar();
  const [first, second, finished] = [await agent(), await agent(), await agent()];
  const refused = await cueloop.run(["panes", "focus", first.id]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining(`attach -t ${first.id}`) });
  const terminal = await attach(tmux.open(["bash", "--norc"]));
  finished.prompt("@work");
  await reaches(finished, "running");
  finished.release();
  await reaches(finished, "done");
  for (const pane of [first, second]) {
    pane.prompt("@shell make");
    await reaches(pane, "needs-input");
  }
  const next = () => cueloop.text(["panes", "next"]).then(terminal.showing);
  expect([await next(), await next(), await next()]).toEqual([first.id, second.id, first.id]);
  for (const pane of [first, second]) tmux.run("respawn-pane", "-k", "-t", pane.id, "cat");
  await expect.poll(() => cueloop.text(["panes", "status"])).toBe("✓1");
  expect(await next()).toBe(finished.id);
  expect((await cueloop.run(["panes", "next"])).stderr).toBe("No agent needs you.\n");
});

test("watches each server that a caller names, and takes them up again after a restart", async () => {
  const { cueloop, tmux, agent, ask, socketPath } = aRadar();
  const other = aTmuxServer(cueloop.env);
  await agent({ cwd: "/usr" });
  await agent({ cwd: "/etc", server: other });
  const link = `${cueloop.dir}/link.sock`;
  fs.symlinkSync(other.socket, link);
  const folders = async (...flags) =>
    (await cueloop.json(["panes", "--json", ...flags])).items.map(({ cwd }) => cwd);
  expect([await folders(), await folders("-S", other.socket), await folders("-S", link)]).toEqual([
    ["/usr"],
    ["/etc"],
    ["/etc"],
  ]);

  const paths = [socketPath(tmux), socketPath(other)];
  await cueloop.killDaemon();
  await cueloop.text(["session", "list"]);
  const published = () => Promise.all(paths.map(async (file) => (await ask("list", file)).items[0]?.cwd));
  await expect.poll(published).toEqual(["/usr", "/etc"]);
  await cueloop.text(["daemon", "stop"]);
  expect(paths.filter((file) => fs.existsSync(file))).toEqual([]);
});

test("the daemon stays while it has an agent to watch, and no longer", async () => {
  const { cueloop, tmux, agent, ask } = aRadar();
  const pane = await agent();
  tmux.open(["cat"]);
  await cueloop.text(["panes"], { env: { CUELOOP_IDLE_EXIT_MS: "300" } });
  const { pid } = (await ask("ping")).producer;
  await sleep(1200);
  expect(isAlive(pid)).toBe(true);
  tmux.run("kill-pane", "-t", pane.id);
  await expect.poll(() => isAlive(pid)).toBe(false);
});

test("an edit of the settings takes effect with no restart", async () => {
  const { cueloop, tmux, agent, configure, list, ask } = aRadar();
  const pane = await agent();
  pane.prompt("@say The secret plan.");
  await pane.shows(/. The secret plan[^]*for shortcuts/);
  const detail = async () => (await cueloop.json(["panes", "detail", pane.id])).item;
  expect((await detail()).context.excerpt).toContain("secret plan");
  const own = tmux.open(["cat"]);
  configure('excerpts = false\n[agents.kitten]\nidentity.commands = ["cat"]');
  expect((await detail()).context).toEqual({ excerpt_redacted: false });
  expect((await list()).items).toContainEqual(expect.objectContaining({ id: own.id, agent: "kitten" }));
  expect((await ask("list")).warnings).toEqual([]);
});

test("stands in for ilmari", async () => {
  const { cueloop, tmux, agent, list, ask } = aRadar({
    config: "ilmari = true",
    env: { ILMARI_SOCKET: "on" },
  });
  const pane = await agent();
  expect(await list()).toMatchObject({ resource: "ilmari://list", items: [{ state: "needs-input" }] });
  const file = tmux.run("show", "-gv", "@ilmari_socket_path").trim();
  expect(file).toMatch(/\/ilmari-[^/]+\/[\da-f]{16}\/ilmari\.sock$/);
  expect((await ask("ping", file)).producer.name).toBe("ilmari");
  expect(await cueloop.text(["panes", "wait", pane.id, "--for", "done"])).toBe("done");
});

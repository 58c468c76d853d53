/** The daemon's side of Web Push, against a push service on loopback. */
import fs from "node:fs";
import { expect, test } from "vitest";
import { aRemoteAgent } from "../machines/remote-agent.ts";
import { aRadar } from "../panes/radar.ts";
import { aMachine } from "../support/machine.ts";
import { aPushService } from "./push-service.ts";
import { aDevice } from "./wire.ts";

async function aSubscribedPhone(config = "") {
  const service = await aPushService();
  const radar = aRadar({ config: service.setting + config });
  const phone = await aDevice(radar.cueloop);
  const { publicKey } = await phone.call("web.push");
  await phone.call("web.setPush", { subscription: service.subscription });
  const lastPush = () => service.received.at(-1);
  const log = () => fs.readFileSync(radar.cueloop.paths.log, "utf8");
  /** Has a plan wait for its verdict, and returns its id. */
  async function awaitVerdict(input: string) {
    const id = await radar.cueloop.text(["plan", "-", "--no-tui"], { input });
    radar.cueloop.start(["wait", id]);
    return id;
  }
  return { ...radar, service, phone, publicKey, lastPush, log, awaitVerdict };
}

test("a blocked agent is pushed, replaced when it is done, and withdrawn when it works again", async () => {
  const { cueloop, agent, service, phone, publicKey, lastPush } = await aSubscribedPhone();
  expect(await phone.call("web.push")).toEqual({ publicKey, endpoint: service.subscription.endpoint });
  const claude = await agent({ signal: true });
  const [{ id }] = (await cueloop.json(["agents", "--json"])).agents;
  claude.prompt("@shell make install");
  await expect.poll(lastPush).toMatchObject({ type: "notice", page: "agent", id, signer: publicKey });
  const { tag, topic, title, body } = lastPush();
  expect({ topic, title, body }).toEqual({
    topic: tag,
    title: expect.stringMatching(/^work · Claude Code in .*permission/),
    body: expect.any(String),
  });

  claude.press("Enter");
  await expect.poll(lastPush).toMatchObject({ type: "notice", tag, title: expect.stringContaining("done") });
  claude.prompt("@work");
  await expect.poll(lastPush).toMatchObject({ type: "withdraw", tag });
});

test("a dialog that is answered while the daemon is away is withdrawn by the next daemon", async () => {
  const { cueloop, agent, list, publicKey, lastPush } = await aSubscribedPhone(
    '[notifications]\non = "needs-input"',
  );
  const claude = await agent({ signal: true });
  await list();
  claude.prompt("@shell make install");
  await expect.poll(lastPush).toMatchObject({ type: "notice" });
  const { tag } = lastPush();
  await cueloop.killDaemon();
  claude.press("Enter");
  await cueloop.text(["session", "list"]);
  await expect.poll(lastPush).toMatchObject({ type: "withdraw", tag, signer: publicKey });
});

test("a review that is waited for is pushed once, and withdrawn by its verdict", async () => {
  const { cueloop, service, awaitVerdict, lastPush } = await aSubscribedPhone();
  const id = await awaitVerdict("# Add a cache");
  await expect.poll(lastPush).toMatchObject({ type: "notice", page: "review", id, body: "Add a cache" });
  await cueloop.run(["wait", id, "--timeout", "100ms"]);
  await cueloop.text(["session", "send-message", id, "--outcome", "approved"]);
  await expect.poll(() => service.received.map(({ type }) => type)).toEqual(["notice", "withdraw"]);
});

test("an agent on another machine is pushed and withdrawn", async () => {
  const { cueloop, lastPush } = await aSubscribedPhone('[notifications]\non = "needs-input"');
  const box = aMachine("box");
  const { tmux } = await aRemoteAgent(box, { "a.txt": "one\n" });
  await box.addTo(cueloop);
  await expect.poll(() => cueloop.text(["agents"])).toContain("box/");
  tmux("send-keys", "@shell make install", "Enter");
  await expect.poll(lastPush).toMatchObject({ type: "notice", id: expect.stringMatching(/^box\//) });
  tmux("send-keys", "Enter");
  await expect.poll(() => tmux("capture-pane", "-p")).toContain("Done.");
  await expect.poll(lastPush).toMatchObject({ type: "withdraw" });
});

test("a browser cannot name an endpoint that the person has not, nor be given one by a redirect", async () => {
  const { service, phone, awaitVerdict, log } = await aSubscribedPhone();
  const unlisted = await aPushService();
  await expect(phone.call("web.setPush", { subscription: unlisted.subscription })).rejects.toMatchObject({
    code: "forbidden",
    hint: expect.stringContaining("web.push_services"),
  });
  const subscription = { ...service.subscription, keys: { p256dh: "AAAA", auth: "AAAA" } };
  await expect(phone.call("web.setPush", { subscription })).rejects.toMatchObject({ code: "invalid_params" });

  service.statuses.push(307);
  await awaitVerdict("# Add a cache");
  await expect.poll(log).toContain("answered 307");
  expect(service.received.map(({ url }) => url)).toEqual(["/push/one"]);
  expect(unlisted.received).toEqual([]);
  expect(log()).not.toContain("/push/one");
});

test("a failure is tried again, an ended subscription is dropped, and a revoked device gets nothing", async () => {
  const { cueloop, service, phone, awaitVerdict } = await aSubscribedPhone();
  service.statuses.push(503, 410);
  await awaitVerdict("# First");
  await expect.poll(() => phone.call("web.push")).not.toHaveProperty("endpoint");
  expect(service.received).toMatchObject([{ body: "First" }, { body: "First" }]);

  await phone.call("web.setPush", { subscription: service.subscription });
  await cueloop.text(["web", "revoke", "all"]);
  const subscription = { ...service.subscription, endpoint: `${service.origin}/push/two` };
  await (await aDevice(cueloop)).call("web.setPush", { subscription });
  await awaitVerdict("# Second");
  await expect.poll(() => service.received.slice(2)).toMatchObject([{ body: "Second", url: "/push/two" }]);
});

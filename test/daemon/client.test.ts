import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { DaemonClient, DaemonClientError } from "@cueloop/client";
import { tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

const plan = { workspace: { repoRoot: "/repo", branch: "main" }, artifact: { type: "plan", content: "# A" } };

async function aWaiter(options) {
  const cueloop = aCueloop();
  const [waiter, reviewer] = [await cueloop.connect(), await cueloop.connect()];
  const { id } = await reviewer.call("session.create", plan);
  const parked = () =>
    expect.poll(async () => (await reviewer.call("session.get", { id, view: "summary" })).awaited).toBe(true);
  const result = waiter.wait(id, options);
  await parked();
  return { ...cueloop, reviewer, id, result, parked };
}

test("without autostart, a missing daemon is an error of its own kind", async () => {
  const error = await DaemonClient.connect({ home: aCueloop().paths.home }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(DaemonClientError);
  expect(error.code).toBe("not_running");
});

test("a wait carries on through one crash after another", async () => {
  const { reviewer, id, result, parked, killDaemon } = await aWaiter();
  for (let crashes = 0; crashes < 3; crashes++) {
    await killDaemon();
    await parked();
  }
  await reviewer.call("session.sendMessage", { id, outcome: "approved" });
  expect(await result).toMatchObject({ type: "resolved", message: { outcome: "approved" } });
});

test("a wait keeps its first deadline, however often the daemon restarts", async () => {
  const { result, killDaemon } = await aWaiter({ timeoutMs: 3000 });
  let outcome;
  void result.then((ended) => (outcome = ended));
  await expect.poll(() => killDaemon().then(() => outcome), { interval: 500 }).toEqual({ type: "timed-out" });
});

test("a wait says that its Thread was deleted, and refuses one that never was", async () => {
  const { reviewer, id, result } = await aWaiter();
  await reviewer.call("session.delete", { id });
  expect(await result).toEqual({ type: "deleted" });
  await expect(reviewer.wait("ses_never")).rejects.toMatchObject({ code: "not_found" });
});

test("a subscriber hears of the loss, and then of everything that it missed", async () => {
  const { connect, killDaemon } = aCueloop();
  const writer = await connect();
  const listener = await connect({ autostart: false });
  const heard = [];
  listener.onDisconnect(() => heard.push("lost"));
  await listener.subscribe(({ event, sessionId }) => event === "session.created" && heard.push(sessionId));
  await killDaemon();
  const ids = [
    (await writer.call("session.create", plan)).id,
    (await writer.call("session.create", plan)).id,
  ];
  await expect.poll(() => heard).toEqual(["lost", ...ids]);
});

test("a change whose answer is lost is made once", async () => {
  const { connect, paths } = aCueloop();
  const direct = await connect();
  const home = tempDir();
  fs.copyFileSync(paths.token, `${home}/owner.token`);
  let lost = 0;
  const proxy = net.createServer((near) => {
    const far = net.connect(paths.socket);
    near.pipe(far);
    far.on("data", (reply) => (reply.includes("ses_") && lost++ === 0 ? near.destroy() : near.write(reply)));
    near.on("close", () => far.destroy());
  });
  onTestFinished(() => void proxy.close());
  await once(proxy.listen(`${home}/cueloop.sock`), "listening");

  const { id } = await (await connect({ home })).call("session.create", plan);
  expect(lost).toBe(2);
  expect((await direct.call("session.list", {})).map((thread) => thread.id)).toEqual([id]);
});

import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

const session = { harness: "pi", harnessSessionId: "s1" };
const PLAN = "# Plan\n\nDo it.\n";

async function aPlan() {
  const cueloop = aCueloop();
  const client = await cueloop.connect();
  const artifact = { type: "plan", content: PLAN };
  const { id } = await client.call("session.create", {
    workspace: { repoRoot: "/", branch: "main" },
    artifact,
  });
  return {
    ...cueloop,
    id,
    call: (...args) => client.call(...args),
    bind: (more) => client.call("harness.bind", { threadId: id, ...session, ...more }),
    send: async (outcome) => (await client.call("session.sendMessage", { id, outcome })).message,
    pending: (binding) => client.call("delivery.pending", { bindingId: binding.id }),
  };
}

test("Deliveries wait in order through revisions and crashes, until they are acknowledged", async () => {
  const { id, call, bind, send, pending, killDaemon } = await aPlan();
  const binding = await bind();
  const first = await send("changes_requested");
  await call("session.submitRevision", { id, content: "# Better\n" });
  const second = await send("approved");
  await killDaemon();

  expect(await call("harness.bindingsForSession", session)).toEqual([binding]);
  const offered = await pending(binding);
  expect(offered.map(({ message }) => message)).toEqual([first, second]);
  const acknowledge = () => call("delivery.acknowledge", { deliveryId: offered[0].delivery.id });
  expect(await acknowledge()).toEqual(await acknowledge());
  await killDaemon();
  expect(await pending(binding)).toEqual([offered[1]]);
});

test("only the first Binding gets a Delivery, even one made after the verdict", async () => {
  const { bind, send, pending, call, id } = await aPlan();
  await send("approved");
  const [first, second] = [await bind(), await bind({ harnessSessionId: "s2" })];
  expect(await bind()).toEqual(first);
  expect([(await pending(first)).length, (await pending(second)).length]).toEqual([1, 0]);
  await call("session.delete", { id });
  await expect(call("harness.getBinding", { bindingId: first.id })).rejects.toMatchObject({
    code: "not_found",
  });
});

test("an approved plan passes once, for its submitter, after the acknowledgement", async () => {
  const { bind, send, pending, call, killDaemon } = await aPlan();
  const [binding, other] = [await bind(), await bind({ harnessSessionId: "s2" })];
  const { id: messageId } = await send("approved");
  const consume = (more, options) =>
    call(
      "harness.consumeApprovedRetry",
      { bindingId: binding.id, messageId, content: PLAN, ...more },
      options,
    );
  const refusal = { code: "invalid_state" };

  await expect(consume()).rejects.toMatchObject(refusal);
  await call("delivery.acknowledge", { deliveryId: (await pending(binding))[0].delivery.id });
  for (const wrong of [{ content: "other" }, { messageId: "msg_other" }, { bindingId: other.id }]) {
    await expect(consume(wrong)).rejects.toMatchObject(refusal);
  }
  expect(await consume({}, { requestKey: "k" })).toBe(true);
  await killDaemon();
  expect([await consume({}, { requestKey: "k" }), await consume()]).toEqual([true, false]);
});

test("the session verbs bind, list and acknowledge", async () => {
  const { id, json, send } = await aPlan();
  const binding = await json([
    "session",
    "bind-harness",
    id,
    "--harness",
    "pi",
    "--harness-session-id",
    "s1",
  ]);
  await send("approved");
  const [{ delivery }] = await json(["session", "pending-deliveries", binding.id]);
  expect(await json(["session", "acknowledge-delivery", delivery.id])).toMatchObject({
    status: "acknowledged",
  });
  expect(await json(["session", "get", id, "--view", "summary"])).toMatchObject({ delivered: true });
});

test("cueloop harness takes a plan through two rounds and one approved retry", async () => {
  const { json, text, run } = aCueloop();
  const ask = (request) => json(["harness"], { input: JSON.stringify({ ...session, ...request }) });
  const open = (content) => ask({ operation: "open", workflow: "plan", content });
  async function judge(threadId, outcome) {
    await text(["session", "send-message", threadId, "--outcome", outcome]);
    const { deliveries } = await ask({ operation: "pending" });
    expect(deliveries).toMatchObject([{ threadId, message: { outcome } }]);
    await ask({ operation: "ack", deliveryId: deliveries[0].deliveryId });
  }

  const { threadId, manualOpenCommand } = await open(PLAN);
  expect(manualOpenCommand).toBe(`cueloop ${threadId}`);
  expect(await ask({ operation: "pending" })).toMatchObject({ deliveries: [], pendingThreadIds: [threadId] });
  await judge(threadId, "changes_requested");
  expect(await open("# Better\n")).toMatchObject({ threadId, approvedRetry: false });
  await judge(threadId, "approved");
  expect(await open("# Better\n")).toMatchObject({ threadId, approvedRetry: true });
  expect(await open("# Better\n")).toMatchObject({ threadId, approvedRetry: false });

  const refused = await run(["harness"], { input: '{"operation":"open"}' });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("harness") });
});

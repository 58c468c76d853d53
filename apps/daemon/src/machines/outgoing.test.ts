import { type Method, methods } from "@cueloop/protocol";
import { expect, test } from "vitest";
import { destinationOf, type Fields, outgoingParams } from "./outgoing.ts";

function sent(method: Method, params: Fields) {
  const destination = destinationOf(method, params, (name) => name === "box");
  return destination && outgoingParams(method, params, destination);
}

test("passes on every method that takes the id of a Thread or an agent", () => {
  for (const [method, { params }] of Object.entries(methods)) {
    // The `agent` of a critique is a kind, and its Thread says which machine is meant.
    const names = method === "session.critique" ? ["id"] : ["threadId", "agent", "id"];
    const [key] = names.filter((name) => name in params.entries);
    if (
      !key ||
      /^harness\.bind(Pane|Agent)$/.test(method) ||
      !/^(session|agent|delivery|harness)\./.test(method)
    )
      continue;
    expect([method, sent(method as Method, { [key]: "box/one" })]).toEqual([method, { [key]: "one" }]);
  }
});

test("sends nothing of this machine's environment, folders, processes or tmux", () => {
  const params = {
    source: { kind: "agent", agent: "box/codex", turn: 2, tmuxSocket: "/tmp/tmux" },
    cwd: "/home/me/shop",
    env: { TOKEN: "secret" },
    bindTo: { type: "caller", pid: 7 },
  };
  expect(sent("session.openSource", params)).toEqual({
    source: { kind: "agent", agent: "codex", turn: 2 },
    cwd: "/",
  });
  expect(() =>
    sent("session.reviseSource", { id: "box/ses_1", from: { kind: "file", path: "/plan.md" } }),
  ).toThrow("a path on this machine");
  expect(() =>
    sent("harness.bindPane", { threadId: "box/ses_1", tmuxSocket: "/tmp/tmux", paneId: "%1" }),
  ).toThrow('cannot go to the pane "%1"');
});

test("points a review only at an agent of its own machine", () => {
  const point = (agent: string) => sent("harness.bindAgent", { threadId: "box/ses_1", agent, env: {} });
  expect(point("box/codex")).toEqual({ threadId: "ses_1", agent: "codex" });
  expect(() => point("codex")).toThrow('cannot go to the agent "codex"');
});

test("keeps a name with a slash of its own here, and goes through no machine to a third", () => {
  expect(sent("agent.get", { agent: "feature/cache" })).toBeUndefined();
  expect(sent("pane.get", { tmuxSocket: "/tmp/tmux", id: "%1" })).toBeUndefined();
  expect(() => sent("session.get", { id: "nowhere/ses_1" })).toThrow('There is no machine "nowhere".');
  expect(() => sent("session.get", { id: "box/third/ses_1" })).toThrow("names nothing on box");
});

/** The tools and resources over JSON-RPC in this process, with a scripted daemon. `test/mcp` has the real one. */
import { CueloopError } from "@cueloop/schema";
import { McpServer } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { addPaneResources } from "./pane-resources.ts";
import { addPaneTools } from "./pane-tools.ts";
import { Replies } from "./replies.ts";
import { addReviewTools } from "./review-tools.ts";
import { addWaitTool } from "./wait-tool.ts";

const id = "ses_1";
const SUMMARY = { id, title: "Move", revision: 1, status: "pending", message: null };
const aComment = (fields) => ({
  kind: "comment",
  anchor: { quote: "Drop" },
  createdAt: "2025-01-01",
  ...fields,
});
const DISCUSSION = {
  ...SUMMARY,
  artifact: { type: "diff" },
  participants: [],
  annotations: [
    aComment({ id: "a", body: "Why?", location: { path: "f.ts", side: "old", line: 3 } }),
    aComment({ id: "b", body: "Because.", replyTo: "a", author: "agent" }),
    aComment({ id: "c", body: "Rename it.", resolution: { revision: 2, source: "agent" } }),
  ],
};
const VERDICT = { type: "resolved", thread: DISCUSSION, message: { id: "m2" } };

/** `results` are the daemon's answers by method. `send` stands for writing to the agent. */
async function aServer({ results = {}, thread = SUMMARY, waited = VERDICT, send = async () => {} } = {}) {
  const answers = {
    "session.get": ({ view }) => (view === "summary" ? SUMMARY : DISCUSSION),
    "session.comment": () => SUMMARY,
    "session.acknowledge": () => ({}),
    "delivery.handOver": () => ({ messages: [{ id: "m1" }, { id: "m2" }], text: "Make it shorter." }),
    "pane.resources": () => [],
    ...results,
  };
  const client = {
    call: vi.fn(async (method, params) => answers[method](params)),
    wait: vi.fn(async () => waited),
    subscribe: async () => () => {},
  };
  const connections = [];
  const host = {
    open: vi.fn(async () => ({ thread })),
    revise: vi.fn(async () => ({ thread })),
    withConnection(use) {
      connections.push(use(client));
      return connections.at(-1);
    },
  };

  const waiting = new Map();
  const transport = {
    start: async () => {},
    close: async () => {},
    send(message) {
      waiting.get(message.id)?.(message);
      return send(message);
    },
  };
  const mcp = new McpServer({ name: "cueloop", version: "0" });
  const closed = new AbortController();
  onTestFinished(() => closed.abort());
  const onError = vi.fn();
  addPaneResources(mcp.server, {
    client,
    tmuxSocket: "/tmux",
    era: "legacy",
    closed: closed.signal,
    onError,
  });
  addPaneTools(mcp, client, "/tmux");
  addReviewTools(mcp, client, host);
  addWaitTool(mcp, { host, replies: new Replies(transport), onError });
  await mcp.connect(transport);

  const request = (method, params = {}) =>
    new Promise((resolve) => {
      const requestId = waiting.size;
      waiting.set(requestId, resolve);
      transport.onmessage({ jsonrpc: "2.0", id: requestId, method, params });
    });
  await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "t", version: "0" },
  });

  async function tool(name, input, meta?: object) {
    const { result } = await request("tools/call", { name, arguments: input, ...(meta && { _meta: meta }) });
    return { isError: result.isError ?? false, text: result.content[0].text };
  }
  const json = async (...args) => JSON.parse((await tool(...args)).text);
  const called = (method) =>
    client.call.mock.calls.filter(([name]) => name === method).map(([, params]) => params);
  return { client, host, request, tool, json, called, settled: () => Promise.allSettled(connections) };
}

test("the tools of the release are there with their inputs, and none gives a verdict", async () => {
  const { result } = await (await aServer()).request("tools/list");
  const inputs = Object.fromEntries(
    result.tools.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties)]),
  );
  const has = (names) => expect.arrayContaining(names.split(" "));
  expect(inputs).toEqual({
    list_panes: [],
    open_review: has("type file content cwd title revision staged base paths"),
    submit_revision: has("id file content addressed"),
    read_comments: has("id all"),
    answer_comment: has("id comment body"),
    wait_for_verdict: has("id timeout_seconds"),
  });
});

describe("open_review", () => {
  test("asks for the work tree's diff by default, in the Codex conversation that called", async () => {
    const { json, host } = await aServer();
    expect(await json("open_review", {}, { threadId: "t1" })).toMatchObject({
      id,
      title: "Move",
      revision: 1,
    });
    expect(host.open).toHaveBeenCalledWith(
      expect.objectContaining({ type: "diff", staged: false, base: false, paths: [] }),
      { CODEX_THREAD_ID: "t1" },
    );
  });

  test.each([
    [{}, /^Call wait_for_verdict/],
    [{ agent: { kind: "pi" } }, /^End your turn/],
    [{ agent: { kind: "pi" }, status: "resolved" }, /so it stands/],
  ])("tells the agent what to do next for a Thread with %j", async (fields, next) => {
    const { json } = await aServer({ thread: { ...SUMMARY, ...fields } });
    expect((await json("open_review", {})).next).toMatch(next);
  });

  test("refuses an input that it does not know, and passes on a failure with its remedy", async () => {
    const { tool, host } = await aServer();
    expect((await tool("open_review", { stage: true })).isError).toBe(true);
    expect(host.open).not.toHaveBeenCalled();
    host.open.mockRejectedValue(
      new CueloopError("nothing_to_review", "No changes.", { hint: "Edit a file." }),
    );
    expect(await tool("open_review", {})).toEqual({ isError: true, text: "No changes.\nEdit a file." });
  });
});

test("submit_revision submits nothing if it is said to address a comment that does not exist", async () => {
  const { tool, host } = await aServer();
  expect(await tool("submit_revision", { id, addressed: ["a", "z"] })).toMatchObject({
    isError: true,
    text: expect.stringContaining("no comment z"),
  });
  expect(host.revise).not.toHaveBeenCalled();
  await tool("submit_revision", { id, addressed: ["a"] });
  expect(host.revise).toHaveBeenCalledWith(id, expect.objectContaining({ addressed: ["a"] }), {});
});

test("read_comments gives the open comments with their places and replies, and the others when asked", async () => {
  const { json } = await aServer();
  expect((await json("read_comments", { id })).comments).toMatchObject([
    {
      id: "a",
      place: "f.ts:3",
      side: "old",
      author: "reviewer",
      body: "Why?",
      replies: [{ body: "Because." }],
    },
  ]);
  expect((await json("read_comments", { id, all: true })).comments).toMatchObject([
    { open: true },
    { id: "c", open: false },
  ]);
});

test("answer_comment replies as the agent, and only to a comment that exists", async () => {
  const { tool, called } = await aServer();
  expect((await tool("answer_comment", { id, comment: "z", body: "No." })).isError).toBe(true);
  expect((await tool("answer_comment", { id, comment: "a", body: " " })).isError).toBe(true);
  await tool("answer_comment", { id, comment: "a", body: "Done." });
  expect(called("session.comment")).toMatchObject([
    { id, annotation: { replyTo: "a", author: "agent", body: "Done." } },
  ]);
});

describe("wait_for_verdict", () => {
  test("gives the feedback, and then acknowledges each Message in it", async () => {
    const { tool, called, settled } = await aServer();
    expect(await tool("wait_for_verdict", { id })).toEqual({ isError: false, text: "Make it shorter." });
    await settled();
    expect(called("session.acknowledge").map(({ messageId }) => messageId)).toEqual(["m1", "m2"]);
  });

  test("acknowledges nothing when its reply cannot be written", async () => {
    const send = async ({ result }) => {
      if (result?.content) throw new Error("EPIPE");
    };
    const { tool, called, settled } = await aServer({ send });
    await tool("wait_for_verdict", { id });
    await settled();
    expect([called("delivery.handOver").length, called("session.acknowledge")]).toEqual([1, []]);
  });

  test.each([
    ["timed-out", { isError: false, text: expect.stringContaining("No verdict on ses_1 yet") }],
    ["deleted", { isError: true, text: expect.stringContaining("was deleted") }],
  ])("says so when the wait ends as %s", async (type, reply) => {
    const { tool, client } = await aServer({ waited: { type } });
    expect(await tool("wait_for_verdict", { id, timeout_seconds: 2 })).toEqual(reply);
    expect(client.wait).toHaveBeenCalledWith(id, expect.objectContaining({ timeoutMs: 2000 }));
  });
});

test("a Pane is a resource, ranked by how much it needs the person, and one that is gone is not found", async () => {
  const pane = { id: "%4", state: "needs-input", agent: { label: "Pi" }, workspaceLabel: "shop" };
  const uri = "cueloop://1/2/4";
  function detail(params) {
    if (params.id !== "%4") throw new CueloopError("not_found", "No such Pane.");
    return { id: "%4" };
  }
  const results = { "pane.resources": () => [{ uri, pane, bytes: 9 }], "pane.detail": detail };
  const { request } = await aServer({ results });
  expect((await request("resources/list")).result.resources).toMatchObject([
    { uri, name: "pane-4", title: "Pi in shop (%4)", annotations: { priority: 1 } },
  ]);
  expect((await request("resources/read", { uri })).result.contents[0].text).toBe('{"id":"%4"}');
  expect((await request("resources/read", { uri: "cueloop://1/2/5" })).error.message).toMatch(/not found/i);
});

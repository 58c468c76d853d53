import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { DaemonCore } from "../core.ts";

const at = new Date().toISOString();
const content = "# Plan\n\nDrop the table\n";
const message = { id: "msg_1", outcome: "approved", summary: "", body: "Go", sentAt: at };
const anAlphaThread = (id, more) => ({
  schemaVersion: "1",
  id,
  workspace: { repoRoot: "/repo", branch: "main" },
  artifact: { type: "plan", content, meta: {} },
  revisions: [{ revision: 1, content, submittedAt: at }],
  annotations: [],
  message: null,
  status: "pending",
  createdAt: at,
  ...more,
});
const lines = (...threads) => threads.map((thread) => `${JSON.stringify(thread)}\n`).join("");

function anAlphaHome(files) {
  const home = tempDir();
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(`${home}/${name}`), { recursive: true });
    fs.writeFileSync(`${home}/${name}`, text);
  }
  function start() {
    const core = new DaemonCore({ home });
    onTestFinished(() => core.close());
    return core;
  }
  return { home, start };
}

test("Threads come in once, by their last whole line, and the alpha's files stay as they are", async () => {
  const comment = { id: "a_1", kind: "comment", anchor: { quote: "Drop" }, body: "Why?", createdAt: at };
  const files = {
    "threads/_standalone/ses_1.jsonl": `${lines(anAlphaThread("ses_1"), anAlphaThread("ses_1", { annotations: [comment] }))}{"id":"ses`,
    "threads/0123456789ab/ses_2.jsonl": "no Thread\n",
    "threads/0123456789ab/ses_4.jsonl": lines(anAlphaThread("../ses_4")),
    "sessions/ses_3.json": JSON.stringify(anAlphaThread("ses_3"), null, 2),
    "harness-state.json": "{ damaged",
  };
  const { home, start } = anAlphaHome(files);
  const core = start();
  expect(await core.call("session.list", {})).toMatchObject([
    { id: "ses_1", annotations: [{ ...comment, location: { line: 3 } }] },
    { id: "ses_3" },
  ]);
  await core.call("session.delete", { id: "ses_1" });
  core.close();
  expect(await start().call("session.list", {})).toMatchObject([{ id: "ses_3" }]);
  for (const [name, text] of Object.entries(files))
    expect(fs.readFileSync(`${home}/${name}`, "utf8")).toBe(text);
});

test("a Delivery that was pending still is, one that arrived is not sent again, and a missing one is made", async () => {
  const names = ["pending", "acknowledged", "missing"];
  const resolved = (name) =>
    anAlphaThread(`ses_${name}`, { status: "resolved", message: { ...message, id: `msg_${name}` } });
  const { start } = anAlphaHome({
    ...Object.fromEntries(
      names.map((name) => [`threads/_standalone/ses_${name}.jsonl`, lines(resolved(name))]),
    ),
    "harness-state.json": JSON.stringify({
      bindings: [
        { id: "damaged" },
        ...names.map((name) => ({
          id: `bind_${name}`,
          threadId: `ses_${name}`,
          harness: "pi",
          harnessSessionId: "s",
          createdAt: at,
        })),
      ],
      deliveries: names.slice(0, 2).map((status) => ({
        id: `del_${status}`,
        messageId: `msg_${status}`,
        bindingId: `bind_${status}`,
        status,
        createdAt: at,
      })),
    }),
  });
  const core = start();
  const pending = await Promise.all(
    names.map((name) => core.call("delivery.pending", { bindingId: `bind_${name}` })),
  );
  expect(pending).toMatchObject([
    [{ delivery: { id: "del_pending" }, message: { body: "Go" } }],
    [],
    [{ message: { id: "msg_missing" } }],
  ]);
});

test("a Thread that was closed with no Message stays closed, is not delivered, and ages from its creation", async () => {
  const closed = (id, more) => JSON.stringify(anAlphaThread(id, { status: "resolved", ...more }));
  const longAgo = "2020-01-01T00:00:00.000Z";
  const { start } = anAlphaHome({
    "threads/_standalone/ses_new.jsonl": closed("ses_new"),
    "threads/_standalone/ses_old.jsonl": closed("ses_old", { createdAt: longAgo }),
    "sessions/ses_early.json": closed("ses_early", { message: undefined }),
    "harness-state.json": JSON.stringify({
      bindings: [{ id: "bind_1", threadId: "ses_new", harness: "pi", harnessSessionId: "s", createdAt: at }],
    }),
  });
  const core = start();
  expect(await core.call("delivery.pending", { bindingId: "bind_1" })).toEqual([]);
  core.close();
  const kept = { status: "resolved", message: { outcome: "changes_requested", sentAt: at } };
  const threads = await start().call("session.list", {});
  expect(threads.toSorted((a, b) => a.id.localeCompare(b.id))).toMatchObject([
    { id: "ses_early", ...kept },
    { id: "ses_new", ...kept },
  ]);
});

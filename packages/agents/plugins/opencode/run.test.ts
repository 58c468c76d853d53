import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { findProfile, parseTranscript } from "../../src/index.ts";

/** Loads the plugin's text as the driver writes it, and starts a turn. */
async function aTurn() {
  const dir = tempDir();
  const text = findProfile("opencode").run.files["cueloop-run.js"].replaceAll("{dir}", dir);
  const { CueloopRun } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  const hooks = await CueloopRun();
  const typed = { type: "text", text: "stand-in" };
  fs.writeFileSync(`${dir}/prompt`, " exact\n");
  await hooks["chat.message"]({ sessionID: "s" }, { parts: [typed] });
  return {
    typed,
    send: (type, properties) => hooks.event({ event: { type, properties } }),
    notes: () => parseTranscript("entries", fs.readFileSync(`${dir}/notes.jsonl`, "utf8")),
  };
}

test("swaps in the exact prompt, and notes the reply and the end of its own conversation only", async () => {
  const { typed, send, notes } = await aTurn();
  for (const sessionID of ["subagent", "s"]) {
    await send("message.updated", { info: { id: "m", sessionID, role: "assistant", time: {} } });
    const part = { sessionID, messageID: "m", type: "text", text: sessionID, time: { end: 1 } };
    await send("message.part.updated", { part });
    await send("session.idle", { sessionID });
  }
  expect(typed.text).toBe(" exact\n");
  expect(notes().filter(({ type }) => type !== "status")).toEqual([
    { type: "session", id: "s" },
    { type: "prompt", text: " exact\n" },
    { type: "reply", id: "m", content: [{ type: "text", text: "s" }] },
    { type: "ended" },
  ]);
});

test.each(["permission", "question", "permission.v2", "question.v2"])(
  "is blocked until every %s dialog is answered",
  async (dialog) => {
    const { send, notes } = await aTurn();
    for (const id of ["a", "b"]) await send(`${dialog}.asked`, { id });
    for (const requestID of ["a", "b"]) await send(`${dialog}.replied`, { requestID });
    expect(
      notes()
        .slice(-4)
        .map(({ state }) => state),
    ).toEqual(["blocked", "blocked", "blocked", "working"]);
  },
);

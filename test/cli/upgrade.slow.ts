/** An upgrade replaces the program's files while commands that were started before it are still running. */
import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop, BUNDLE } from "../support/cueloop.ts";

test("a command that waits gets its verdict after its own files have gone", async () => {
  const dist = tempDir();
  fs.cpSync(path.dirname(BUNDLE), dist, { recursive: true, filter: (file) => !file.endsWith("/web") });
  const { text, start, connect } = aCueloop({ argv: [process.execPath, `${dist}/cueloop.cjs`] });
  const id = await text(["plan", "-", "--no-tui"], { input: "# Plan\n\nRename the cache.\n" });
  const client = await connect();
  const waiting = start(["wait", id]);
  await expect
    .poll(() => client.call("session.get", { id, view: "summary" }))
    .toMatchObject({ awaited: true });

  fs.rmSync(dist, { recursive: true });
  await client.call("session.sendMessage", { id, outcome: "changes_requested", summary: "Keep the name." });
  expect(await waiting.ended).toMatchObject({ code: 3, stdout: expect.stringContaining("Keep the name.") });
});

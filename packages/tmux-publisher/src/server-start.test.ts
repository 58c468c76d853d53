import { setImmediate as nextTurn } from "node:timers/promises";
import { aFakeAgent, aTmuxServer, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { Publisher } from "./publisher.ts";

test("a server counts as gone until the look that found it is published", async () => {
  const tmux = aTmuxServer();
  const publisher = new Publisher({ tmux: tmux.socket, refreshMs: 60_000 });
  onTestFinished(() => publisher.close());
  await publisher.ready;
  const pane = tmux.open([aFakeAgent().command], { cwd: tempDir() });
  await pane.shows("for shortcuts");

  void publisher.look();
  while (publisher.serverGone) await nextTurn();
  expect(publisher.state.list()).toMatchObject({ items: [{ id: pane.id }], warnings: [] });
});

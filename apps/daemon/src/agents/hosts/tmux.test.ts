import fs from "node:fs";
import { openStore } from "@cueloop/store";
import { aFakeAgent, aTmuxServer, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { PaneService } from "../../panes/pane-service.ts";
import { AgentRegistry } from "../registry.ts";
import { tmuxHost } from "./tmux.ts";

test("a Pane's turns are events, also one between two looks, and new settings do not make it go", async () => {
  const home = tempDir();
  // With so slow a pace, the only looks are those that the test asks for.
  const configure = (refresh) => fs.writeFileSync(`${home}/config.toml`, `[panes]\nrefresh = "${refresh}"\n`);
  configure("30s");
  vi.stubEnv("CUELOOP_CONFIG", `${home}/config.toml`);
  vi.stubEnv("CUELOOP_PANES_SOCKET", "0");
  const tmux = aTmuxServer();
  const fake = aFakeAgent();
  const pane = tmux.open([fake.command]);
  await pane.shows("for shortcuts");

  const store = openStore(`${home}/store`);
  const panes = new PaneService(store, "0.0.0", () => {});
  onTestFinished(() => {
    panes.close();
    store.close();
    vi.unstubAllEnvs();
  });
  const agents = new AgentRegistry({ tmux: (onChange) => tmuxHost(panes, onChange) });
  const events = [];
  agents.subscribe(({ type }) => type !== "updated" && events.push(type));
  async function expectNext(...expected) {
    const look = async () => {
      expect(await agents.refresh({ tmuxSocket: tmux.socket }, { findNew: true })).toEqual([]);
      return events;
    };
    await expect.poll(look).toEqual(expected);
    events.length = 0;
  }
  await expectNext("appeared");

  pane.type("@work\r");
  await expectNext("turn-started");
  fake.release();
  await expectNext("turn-ended");

  pane.type("@say short-reply\r");
  await pane.shows("● short-reply");
  await expectNext("turn-started", "turn-ended");

  const { publisher } = panes.watched[0];
  configure("20s");
  await expect.poll(() => panes.watched[0].publisher).not.toBe(publisher);
  pane.type("@shell make\r");
  await expectNext("turn-started", "blocked");
  tmux.run("kill-pane", "-t", pane.id);
  await expect
    .poll(async () => (await panes.watched[0].publisher.look()) && events)
    .toEqual(["turn-ended", "gone"]);
});

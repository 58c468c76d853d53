/** Connects the inbox to the daemon. */
import type { DaemonClient } from "@cueloop/client";
import { refresher } from "../refresher.ts";
import { fetchReview, runReview } from "../review/run.ts";
import { type Exit, Screen } from "../screen.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { type InboxEffect, type InboxState, update, view, withThreads } from "./inbox.ts";

const CLOCK_MS = 1000;

export async function runInbox(client: DaemonClient, terminal: Terminal): Promise<Exit> {
  const list = () => client.call("session.list", { view: "summary" });
  const empty = {
    size: terminal.size(),
    threads: [],
    cursor: 0,
    nowMs: Date.now(),
    connected: true,
    help: false,
  };
  const screen: Screen<InboxState, InboxEffect> = new Screen(terminal, withThreads(empty, await list()), {
    update,
    view,
    resize: (state, size) => ({ ...state, size }),
    async perform(effect) {
      if (effect.type === "quit") return screen.exit();
      await screen.yieldTo(async (lent) => runReview(client, lent, await fetchReview(client, effect.id)));
    },
  });
  const refresh = refresher(async () => {
    const threads = await list();
    screen.set((state) => withThreads(state, threads));
  });
  const refreshSoon = () => void refresh().catch((error: unknown) => screen.fail(error));
  const setConnected = (connected: boolean) => screen.set((state) => ({ ...state, connected }));
  const clock = setInterval(() => screen.set((state) => ({ ...state, nowMs: Date.now() })), CLOCK_MS);
  const stopWatching = client.onDisconnect(() => setConnected(false));
  const unsubscribe = await client.subscribe(refreshSoon, {
    live: ["waiters.changed"],
    onResume() {
      setConnected(true);
      refreshSoon();
    },
  });
  refreshSoon();
  const exit = await screen.exited;
  clearInterval(clock);
  stopWatching();
  unsubscribe();
  return exit;
}

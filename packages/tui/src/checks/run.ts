/** Connects the screen of checks to the daemon. */
import type { DaemonClient } from "@cueloop/client";
import { describeAddedFailures } from "@cueloop/view-model/internal";
import { refresher } from "@cueloop/view-model/internal/screen";
import { type Exit, Screen } from "../screen.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { type ChecksEffect, update } from "./update.ts";
import { type ChecksState, chosenCheck, view } from "./view.ts";

export async function runChecks(client: DaemonClient, terminal: Terminal, id: string): Promise<Exit> {
  async function fetch() {
    const [thread, { checks }] = await Promise.all([
      client.call("session.get", { id, view: "summary" }),
      client.call("session.checks", { id }),
    ]);
    return { thread, checks };
  }

  async function perform(effect: ChecksEffect): Promise<void> {
    if (effect === "leave") return screen.exit();
    if (effect === "run")
      await client.call("session.runChecks", { id, env: process.env as Record<string, string> });
    else if (effect === "stop") await client.call("session.stopChecks", { id });
    else {
      const { added } = await client.call("session.commentOnChecks", {
        id,
        name: chosenCheck(screen.state)?.name,
      });
      screen.set((state) => ({ ...state, notice: { text: describeAddedFailures(added), style: "accent" } }));
    }
    await refresh();
  }

  const screen: Screen<ChecksState, ChecksEffect> = new Screen<ChecksState, ChecksEffect>(
    terminal,
    { ...(await fetch()), rowsBelow: 0, size: terminal.size() },
    { update, view, perform, resize: (state, size) => ({ ...state, size }) },
  );
  const refresh = refresher(async () => {
    const fresh = await fetch();
    screen.set((state) => ({ ...state, ...fresh }));
  });
  const refreshSoon = () => void refresh().catch((error: unknown) => screen.fail(error));
  const stop = await client.subscribe(({ sessionId }) => sessionId === id && refreshSoon(), {
    live: ["waiters.changed"],
    onResume: refreshSoon,
  });
  refreshSoon();
  return screen.exited.finally(stop);
}

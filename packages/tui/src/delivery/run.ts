/** Connects the delivery screen to the daemon. */
import type { DaemonClient } from "@cueloop/client";
import { agentEnvironment } from "@cueloop/config/internal";
import type { WatchedPane } from "@cueloop/protocol";
import { hasLeft, machineOfId } from "@cueloop/schema/internal";
import { callerSocketPath } from "@cueloop/tmux";
import { markArrived, refresher } from "@cueloop/view-model/internal/screen";
import { type Exit, Screen } from "../screen.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { type DeliveryEffect, update } from "./update.ts";
import { type DeliveryState, view } from "./view.ts";

export async function runDelivery(client: DaemonClient, terminal: Terminal, threadId: string): Promise<Exit> {
  async function fetch() {
    const [thread, all] = await Promise.all([
      client.call("session.get", { id: threadId, view: "discussion" }),
      // The screen still opens when tmux does not answer, so that the feedback can be copied.
      panesBeside(client, threadId).catch(() => []),
    ]);
    const panes = all.filter((pane) => !hasLeft(pane));
    const isAway = ({ cwd }: { cwd: string }) =>
      Number(!`${cwd}/`.startsWith(`${thread.workspace.repoRoot}/`));
    return {
      thread,
      panes: panes.sort((a, b) => isAway(a) - isAway(b) || a.instance.localeCompare(b.instance)),
    };
  }

  async function perform(effect: DeliveryEffect): Promise<void> {
    const { thread, panes, chosen } = screen.state;
    const { message } = thread;
    const pane = panes.find(({ instance }) => instance === chosen);
    if (effect === "leave") return screen.exit();
    if (effect === "bind-pane" && pane) {
      await client.call("harness.bindPane", {
        threadId,
        tmuxSocket: pane.tmuxSocket,
        paneId: pane.id,
        env: agentEnvironment(process.env),
      });
    } else if (effect === "resend") {
      await client.call("delivery.resend", { threadId });
    } else if (effect === "acknowledge" && message) {
      await markArrived(client, threadId, message.id);
    } else if (effect === "copy" && message) {
      const wanted = { threadId, messageId: message.id, route: "clipboard" } as const;
      const text = await (
        await import("./copy.ts")
      ).copy((await client.call("delivery.handOver", wanted)).text ?? "");
      screen.set((state) => ({
        ...state,
        notice: { text: `${text} Or run: cueloop wait ${threadId}`, style: "accent" },
      }));
    }
    await refresh();
  }

  const screen: Screen<DeliveryState, DeliveryEffect> = new Screen<DeliveryState, DeliveryEffect>(
    terminal,
    { ...(await fetch()), size: terminal.size() },
    { update, view, perform, resize: (state, size) => ({ ...state, size }) },
  );
  const refresh = refresher(async () => {
    const fresh = await fetch();
    screen.set((state) => ({ ...state, ...fresh }));
  });
  const refreshSoon = () => void refresh().catch((error: unknown) => screen.fail(error));
  const stop = await client.subscribe(refreshSoon, {
    live: ["waiters.changed", machineOfId(threadId) === undefined ? "panes.changed" : "agents.changed"],
    onResume: refreshSoon,
  });
  refreshSoon();
  return screen.exited.finally(stop);
}

/** Returns the Panes of the machine that a Thread is on. */
async function panesBeside(client: DaemonClient, threadId: string): Promise<WatchedPane[]> {
  const machine = machineOfId(threadId);
  if (machine === undefined) {
    const servers = await client.call("pane.overview", { tmuxSocket: callerSocketPath(), all: true });
    return servers.flatMap((server) => server.panes);
  }
  const { items } = await client.call("inbox.list", { types: ["pane"], all: true, machines: true });
  return items.flatMap((item) => (item.type === "pane" && item.machine === machine ? item.pane : []));
}

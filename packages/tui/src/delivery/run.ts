/** Connects the delivery screen to the daemon. */
import type { DaemonClient } from "@cueloop/client";
import { agentEnvironment } from "@cueloop/config/internal";
import type { InboxItem } from "@cueloop/protocol/internal";
import { hasLeft, machineOfId } from "@cueloop/schema/internal";
import { callerSocketPath } from "@cueloop/tmux";
import { inboxEntry, withDistinctNames } from "@cueloop/view-model/internal";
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
      agentsBeside(client, threadId).catch(() => []),
    ]);
    const isAway = (item: InboxItem) =>
      Number(!`${folderOf(item)}/`.startsWith(`${thread.workspace.repoRoot}/`));
    const agents = withDistinctNames(all.map(inboxEntry));
    return {
      thread,
      agents: agents.sort((a, b) => isAway(a.item) - isAway(b.item) || a.key.localeCompare(b.key)),
    };
  }

  async function perform(effect: DeliveryEffect): Promise<void> {
    const { thread, agents, chosen } = screen.state;
    const { message } = thread;
    const item = agents.find(({ key }) => key === chosen)?.item;
    if (effect === "leave") return screen.exit();
    if (effect === "point" && item && item.type !== "thread" && item.agentId !== undefined) {
      const env = agentEnvironment(process.env);
      await client.call("harness.bindAgent", { threadId, agent: item.agentId, env });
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
    live: ["waiters.changed", "agents.changed"],
    onResume: refreshSoon,
  });
  refreshSoon();
  return screen.exited.finally(stop);
}

/** Returns the running agents of the machine that a Thread is on. */
async function agentsBeside(client: DaemonClient, threadId: string): Promise<InboxItem[]> {
  const machine = machineOfId(threadId);
  const { items } = await client.call("inbox.list", {
    types: ["pane", "conversation", "agent"],
    all: true,
    ...(machine === undefined ? { tmuxSocket: callerSocketPath() } : { machines: true }),
  });
  return items.filter((item) => item.machine === machine && isRunningAgent(item));
}

/** A spare process of `cueloop run` is no agent yet. Only a Pane is still listed after its agent has left. */
function isRunningAgent(item: InboxItem): boolean {
  if (item.type === "thread" || item.agentId === undefined) return false;
  return item.type !== "pane" || !hasLeft(item.pane);
}

function folderOf(item: InboxItem): string {
  if (item.type === "thread") return item.thread.workspace.repoRoot;
  return (item.type === "pane" ? item.pane : item.type === "agent" ? item.agent : item.conversation).cwd;
}

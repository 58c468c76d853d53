/** Connects the delivery screen to the daemon. */
import type { DaemonClient } from "@cueloop/client";
import { agentEnvironment } from "@cueloop/config/internal";
import { deliveryText } from "@cueloop/review/internal";
import { printable } from "@cueloop/schema";
import { hasLeft } from "@cueloop/schema/internal";
import { callerSocketPath, Tmux } from "@cueloop/tmux";
import { refresher } from "../refresher.ts";
import { type Exit, Screen, type Step } from "../screen.ts";
import type { Input } from "../terminal/input.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { type DeliveryState, view } from "./view.ts";

type Effect = "point" | "resend" | "copy" | "acknowledge" | "leave";

const EFFECTS: Record<string, Effect> = {
  enter: "point",
  r: "resend",
  y: "copy",
  m: "acknowledge",
  q: "leave",
  escape: "leave",
};
const MOVES: Record<string, number> = { j: 1, down: 1, k: -1, up: -1 };

function update(state: DeliveryState, input: Input): Step<DeliveryState, Effect> {
  const key = input.type === "key" ? input.key : "";
  if (!Object.hasOwn(MOVES, key))
    return { state, effect: Object.hasOwn(EFFECTS, key) ? EFFECTS[key] : undefined };
  const { panes, chosen } = state;
  const index = panes.findIndex(({ instance }) => instance === chosen) + (MOVES[key] ?? 0);
  return { state: { ...state, chosen: panes[Math.max(0, Math.min(index, panes.length - 1))]?.instance } };
}

export async function runDelivery(client: DaemonClient, terminal: Terminal, threadId: string): Promise<Exit> {
  async function fetch() {
    const [thread, servers] = await Promise.all([
      client.call("session.get", { id: threadId, view: "discussion" }),
      // The feedback can be copied though tmux does not answer.
      client.call("pane.overview", { tmuxSocket: callerSocketPath(), all: true }).catch(() => []),
    ]);
    const panes = servers.flatMap((server) => server.panes).filter((pane) => !hasLeft(pane));
    const isAway = ({ cwd }: { cwd: string }) =>
      Number(!`${cwd}/`.startsWith(`${thread.workspace.repoRoot}/`));
    return {
      thread,
      panes: panes.sort((a, b) => isAway(a) - isAway(b) || a.instance.localeCompare(b.instance)),
    };
  }

  async function perform(effect: Effect): Promise<void> {
    const { thread, panes, chosen } = screen.state;
    const { message } = thread;
    const pane = panes.find(({ instance }) => instance === chosen);
    if (effect === "leave") return screen.exit();
    if (effect === "point" && pane) {
      await client.call("harness.bindPane", {
        threadId,
        tmuxSocket: pane.tmuxSocket,
        paneId: pane.id,
        env: agentEnvironment(process.env),
      });
    } else if (effect === "resend") {
      await client.call("delivery.resend", { threadId });
    } else if (effect === "acknowledge" && message) {
      await client.call("session.acknowledge", { id: threadId, messageId: message.id });
    } else if (effect === "copy" && message) {
      const text = await copy(printable(deliveryText(threadId, message)));
      screen.set((state) => ({
        ...state,
        notice: { text: `${text} Or run: cueloop wait ${threadId}`, style: "accent" },
      }));
    }
    await refresh();
  }

  const screen: Screen<DeliveryState, Effect> = new Screen<DeliveryState, Effect>(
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
    live: ["waiters.changed", "panes.changed"],
    onResume: refreshSoon,
  });
  refreshSoon();
  return screen.exited.finally(stop);
}

/** Returns what can truly be said of it: a terminal does not answer whether it took the text. */
async function copy(text: string): Promise<string> {
  if (process.env.TMUX) {
    await new Tmux(callerSocketPath()).copy(text);
    return "Copied to tmux's buffer, and to the clipboard if tmux sets it.";
  }
  process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`);
  return "Copied, if your terminal lets programs do that.";
}

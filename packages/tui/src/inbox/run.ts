/** Connects the inbox to the daemon. Threads never wait for tmux. */
import { setTimeout as sleep } from "node:timers/promises";
import type { DaemonClient } from "@cueloop/client";
import type { WatchedPane } from "@cueloop/protocol";
import type { InboxItem } from "@cueloop/protocol/internal";
import { errorCode, errorMessage } from "@cueloop/schema";
import {
  agentAddress,
  agentTitle,
  followInbox,
  inboxKeys,
  markSeen,
  sendReply,
} from "@cueloop/view-model/internal";
import { editorWith, refresher } from "@cueloop/view-model/internal/screen";
import { runChecks } from "../checks/run.ts";
import { runDelivery } from "../delivery/run.ts";
import { answerDialog } from "../dialog/run.ts";
import { fetchReview, runReview } from "../review/run.ts";
import { type Exit, Screen } from "../screen.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { Notice } from "../text/frame.ts";
import { confirmWrite } from "../write/run.ts";
import { changeRow } from "./row-keys.ts";
import { current, type InboxState, withItems, withPanes } from "./state.ts";
import { type InboxEffect, update } from "./update.ts";
import { view } from "./view.ts";

/** What the inbox needs from the program that shows it. */
export interface InboxHost {
  /** The caller's tmux server. The Panes of other watched servers are listed too. */
  tmuxSocket: string;
  preview: boolean;
  /** Keys by action, and the file that chose them. */
  keys: { chosen: Record<string, string[]>; file: string };
  warnings: string[];
  /** Takes the person to a Pane, and says whether the inbox has then done its job. */
  jump(pane: WatchedPane): Promise<"stay" | "leave">;
  /** Opens or continues a Thread of that Pane's changes, and gives its id. */
  review(pane: WatchedPane): Promise<string>;
  /** Does the same for an agent outside tmux, by its id. */
  reviewAgent?(agent: string): Promise<string>;
  /** Gives the terminal to a conversation of `cueloop run`, until the person leaves it. */
  attach(id: string, keyboard: number | "ignore"): Promise<void>;
  /** Does the same for an agent of another machine, over ssh. */
  attachOverSsh?(agent: string, keyboard: number | "ignore"): Promise<void>;
}

type Inbox = Screen<InboxState, InboxEffect>;

/** The first paint has only the Threads that changed last. The others follow it. */
const FIRST_THREADS = 80;
const CLOCK_MS = 1000;
/** How long the first paint waits for the Panes, so that the list does not jump as it opens. */
const FIRST_LOOK_MS = 400;

const target = ({ tmuxSocket, id }: WatchedPane) => ({ tmuxSocket, id });

export async function runInbox(client: DaemonClient, terminal: Terminal, host: InboxHost): Promise<Exit> {
  const listPanes = (machineItems: number) =>
    client.call("inbox.list", {
      types: ["pane"],
      all: true,
      machines: true,
      machineItems,
      tmuxSocket: host.tmuxSocket,
    });
  // The first paint has about as many items of other machines as the screen shows, at two rows for an agent.
  const machineItems = Math.max(1, terminal.size().rows >> 1);
  const [threads, panes] = await Promise.all([
    client.call("inbox.list", {
      types: ["thread"],
      all: true,
      machines: true,
      machineItems,
      recentThreads: FIRST_THREADS,
    }),
    // A failure is ignored here, because the Panes are asked for again below and that failure is shown.
    Promise.race([
      listPanes(machineItems).catch(() => undefined),
      sleep(FIRST_LOOK_MS, undefined, { ref: false }),
    ]),
  ]);

  const withThreads = withItems(emptyState(terminal, host), "thread", threads.items);
  let previewed: string | undefined;
  const screen: Inbox = new Screen(terminal, panes ? withPanes(withThreads, panes) : withThreads, {
    update,
    view,
    resize: (state, size) => ({ ...state, size }),
    perform: (effect) => perform(effect, screen, client, host, terminal),
    observe(state) {
      const key = state.previewing ? current(state)?.key : undefined;
      if (key === previewed) return;
      previewed = key;
      void refreshPreview();
    },
  });
  // Each machine has its own, so that a link that hangs holds up no other preview.
  const previewRefreshers = new Map<string | undefined, () => Promise<void>>();
  function refreshPreview(): Promise<void> {
    const machine = current(screen.state)?.item.machine;
    const refresh = previewRefreshers.get(machine) ?? refresher(() => fetchPreview(machine));
    previewRefreshers.set(machine, refresh);
    return refresh();
  }
  async function fetchPreview(machine: string | undefined): Promise<void> {
    const entry = current(screen.state);
    if (!entry || entry.item.machine !== machine || !screen.state.previewing) return;
    const { item } = entry;
    if (item.type !== "pane" && (item.type !== "agent" || item.agent.host !== "wrap")) return;
    const asked =
      item.type === "pane"
        ? client.call("pane.screen", target(item.pane))
        : client.call("agent.screen", { agent: item.agent.id });
    // An agent that has just gone has no screen, and its row says so.
    const { text } = await asked.catch(() => ({ text: "" }));
    if (current(screen.state)?.key === entry.key)
      screen.set((state) => ({ ...state, preview: { key: entry.key, screen: text } }));
  }
  const setConnected = (connected: boolean) => screen.set((state) => ({ ...state, connected }));
  const clock = setInterval(() => {
    screen.set((state) => ({ ...state, nowMs: Date.now() }));
    void refreshPreview();
  }, CLOCK_MS);
  const stopWatching = client.onDisconnect(() => setConnected(false));
  const stopFollowing = await followInbox(client, {
    server: { tmuxSocket: host.tmuxSocket },
    show(type, { items, servers, warnings }) {
      screen.set((before) => {
        const state = { ...before, machineWarnings: warnings ?? before.machineWarnings };
        return servers ? withPanes(state, { items, servers }) : withItems(state, type, items);
      });
      if (current(screen.state)?.item.type === type) void refreshPreview();
    },
    fail: (error) => screen.fail(error),
    onResume: () => setConnected(true),
  });

  const exit = await screen.exited;
  clearInterval(clock);
  stopWatching();
  stopFollowing();
  return exit;
}

function emptyState(terminal: Terminal, host: InboxHost): InboxState {
  const { keys, problems } = inboxKeys(host.keys.chosen);
  return {
    size: terminal.size(),
    keys,
    entries: [],
    shown: [],
    cursor: 0,
    filter: editorWith(""),
    mode: { type: "list" },
    drafts: {},
    previewing: host.preview,
    problems: [...host.warnings, ...problems.map((problem) => `${host.keys.file}: ${problem}`)],
    nowMs: Date.now(),
    connected: true,
  };
}

async function perform(
  effect: InboxEffect,
  screen: Inbox,
  client: DaemonClient,
  host: InboxHost,
  terminal: Terminal,
): Promise<void> {
  const showThread = (id: string) =>
    screen.yieldTo(async (lent) => runReview(client, lent, await fetchReview(client, id)));
  async function open(item: InboxItem): Promise<void> {
    const remote = item.machine === undefined ? undefined : agentAddress(item);
    if (remote) return terminal.lend(async (keyboard) => host.attachOverSsh?.(remote.agent, keyboard));
    switch (item.type) {
      case "thread":
        return showThread(item.thread.id);
      case "agent":
        await client.call("agent.focus", { agent: item.agent.id });
        return;
      case "conversation":
        return terminal.lend((keyboard) => host.attach(item.conversation.id, keyboard));
      case "pane":
        if ((await host.jump(item.pane)) === "leave") screen.exit();
    }
  }

  switch (effect.type) {
    case "quit":
      return screen.exit();
    case "open":
      return open(effect.item);
    case "show-delivery":
      return screen.yieldTo((lent) => runDelivery(client, lent, effect.threadId));
    case "show-checks":
      return screen.yieldTo((lent) => runChecks(client, lent, effect.threadId));
    case "rename":
    case "dismiss":
      return changeRow(effect, screen, client);
    case "mark-seen":
      await client.call("pane.markSeen", target(effect.pane));
      return;
    case "send":
      return send(effect, screen, client);
    case "review": {
      const id = await openChanges(effect.item, screen, client, host);
      return id === undefined ? undefined : showThread(id);
    }
    case "answer": {
      const result = await answerDialog(client, screen, effect.address, effect.subject);
      if (result.type === "jump") return open(effect.item);
      if (result.type === "left") return;
      const text =
        result.type === "none"
          ? "It has no dialog open."
          : `You answered "${result.answer}" to ${effect.subject}.`;
      return screen.set((state) => ({ ...state, notice: { text, style: "accent" } }));
    }
    case "write": {
      const written = await confirmWrite(client, screen, effect.request, effect.subject);
      if (written) screen.set((state) => ({ ...state, notice: { text: written, style: "accent" } }));
    }
  }
}

/** Resolves to the id of the Thread of an agent's changes, or says that it has none and resolves to undefined. */
async function openChanges(
  item: InboxItem,
  screen: Inbox,
  client: DaemonClient,
  host: InboxHost,
): Promise<string | undefined> {
  const address = agentAddress(item);
  let id: string | undefined;
  let notice: Notice | undefined;
  try {
    id =
      item.type === "pane" && item.machine === undefined
        ? await host.review(item.pane)
        : address && (await host.reviewAgent?.(address.agent));
  } catch (error) {
    if (errorCode(error) !== "nothing_to_review") throw error;
    notice = { text: errorMessage(error), style: "accent" };
  }
  screen.set((state) => ({ ...state, notice }));
  void markSeen(client, item);
  return id;
}

/** A refused reply stays in its box. If the reply may have been sent, the box closes so that Enter cannot repeat it. */
async function send(
  { to, text }: InboxEffect & { type: "send" },
  screen: Inbox,
  client: DaemonClient,
): Promise<void> {
  try {
    await sendReply(client, to.item, text);
  } catch (error) {
    if (errorCode(error) === "unconfirmed") screen.set((state) => ({ ...state, mode: { type: "list" } }));
    throw error;
  }
  screen.set((state) => ({
    ...state,
    mode: { type: "list" },
    drafts: { ...state.drafts, [to.key]: "" },
    notice: { text: `Sent to ${agentTitle(to)}.`, style: "added" },
  }));
}

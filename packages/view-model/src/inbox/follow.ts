/** Keeps a screen's inbox current. Each type of item is fetched by itself, so that Threads never wait for tmux. */
import type { InboxItem, ServerStatus } from "@cueloop/protocol/internal";
import type { ScreenClient } from "../screen/daemon/client.ts";
import { refresher } from "../screen/refresher.ts";
import { threadFollower } from "./follow-threads.ts";

/** The daemon watches a tmux server, and polls the agents outside tmux, only while a client keeps asking. */
const RENEW_MS = 60_000;
/** A look at tmux that was only late changes nothing, so no event says that the state is fresh again. */
const STALE_RETRY_MS = 500;
const FAILURE_RETRY_MS = 2000;

export interface InboxList {
  items: InboxItem[];
  /** Only a list of Panes has these. */
  servers?: ServerStatus[];
  /** Why other machines cannot be reached. A list of Threads does not say. */
  warnings?: string[];
}

/** A server that is not running is no fault: many people use no tmux. */
export function serverWarnings(servers: ServerStatus[]): string[] {
  return servers.flatMap(({ running, warnings }) => (running ? warnings : []));
}

interface Follower {
  /** The tmux server whose Panes are wanted, besides those that the daemon watches already. */
  server: { tmuxSocket: string } | { defaultServer: true };
  /** Replaces all the items of one type. */
  show: (type: InboxItem["type"], list: InboxList) => void;
  fail: (error: unknown) => void;
  /** Called when a lost connection has been made again. */
  onResume?: () => void;
}

/** Resolves, once the daemon is listening, to the function that stops. */
export async function followInbox(client: ScreenClient, follower: Follower): Promise<() => void> {
  const { server, show, fail, onResume } = follower;
  const timers = new Map<string, ReturnType<typeof setTimeout>>();
  let isStopped = false;

  function refresherOf(type: "pane" | "conversation" | "agent"): () => Promise<void> {
    const refresh = refresher(async () => {
      let waitMs = FAILURE_RETRY_MS;
      try {
        const place = type === "pane" ? server : {};
        const list = await client.call("inbox.list", { types: [type], all: true, machines: true, ...place });
        show(type, { ...list, servers: type === "pane" ? list.servers : undefined });
        waitMs = list.servers.some(({ stale }) => stale) ? STALE_RETRY_MS : RENEW_MS;
      } catch (error) {
        fail(error);
      }
      clearTimeout(timers.get(type));
      if (!isStopped)
        timers.set(
          type,
          setTimeout(() => void refresh(), waitMs),
        );
    });
    return refresh;
  }
  const panes = refresherOf("pane");
  const conversations = refresherOf("conversation");
  const agents = refresherOf("agent");
  const fetchThreads = threadFollower(client, (items) => show("thread", { items }));
  const threads = (id?: string) => fetchThreads(id).catch(fail);
  const refreshAll = (...refreshers: (() => Promise<void>)[]) =>
    refreshers.forEach((refresh) => void refresh());

  const unsubscribe = await client.subscribe(
    ({ event, sessionId }) => {
      if (event === "panes.changed") void panes();
      else if (event === "turns.changed") void conversations();
      else if (event === "agents.changed") void agents();
      else if (sessionId !== undefined) void threads(sessionId);
      else if (event === "machines.changed") refreshAll(threads, conversations, agents, panes);
      else if (event === "rows.changed") refreshAll(conversations, agents, panes);
    },
    {
      live: [
        "agents.changed",
        "machines.changed",
        "panes.changed",
        "rows.changed",
        "turns.changed",
        "waiters.changed",
      ],
      onResume() {
        onResume?.();
        refreshAll(threads, conversations, agents, panes);
      },
    },
  );
  refreshAll(threads, conversations, agents, panes);
  return () => {
    isStopped = true;
    for (const timer of timers.values()) clearTimeout(timer);
    unsubscribe();
  };
}

/** The `inbox.*` methods. They gather the items, and the view model decides which need the person and their order. */
import type { InboxItem } from "@cueloop/protocol/internal";
import { toSummary } from "@cueloop/review";
import { CueloopError } from "@cueloop/schema";
import { callerSocketPath } from "@cueloop/tmux";
import { listInbox, whyNotDismissed } from "@cueloop/view-model/internal";
import { toAgent } from "../agents/handlers.ts";
import type { AgentRegistry } from "../agents/registry.ts";
import type { Handlers } from "../handler.ts";
import type { PaneService } from "../panes/pane-service.ts";
import type { Subscribers } from "../subscribers.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { Dismissals } from "./dismissals.ts";
import type { WorkService } from "./work-service.ts";

interface Parts {
  threads: ThreadService;
  agents: AgentRegistry;
  panes: PaneService;
  work: WorkService;
  dismissals: Dismissals;
  subscribers: Subscribers;
  followBoundAgents: () => void;
  awaitsChecks: (agentId: string) => boolean;
}

export function inboxHandlers(parts: Parts): Handlers<"inbox"> {
  const { threads, agents, panes, work, dismissals, subscribers, followBoundAgents } = parts;

  const summaryOf = (id: string) => threads.live(toSummary(threads.get(id)));

  function threadItems(all: boolean, limit: number | undefined, id: string | undefined): InboxItem[] {
    const summaries = () => {
      if (id !== undefined) return threads.isStored(id) ? [summaryOf(id)] : [];
      const stored = all || limit ? threads.queries.summaries({ limit }) : threads.queries.unsettled();
      return stored.map((summary) => threads.live(summary));
    };
    return summaries().map((thread) => ({
      type: "thread",
      thread,
      dismissed: dismissals.hasThread(thread) || undefined,
    }));
  }

  async function otherAgentItems(): Promise<InboxItem[]> {
    followBoundAgents();
    await agents.refreshInboxAgents();
    return agents.inboxAgents().map(({ agent, since }) => {
      const bound = agent.host.bindings?.describe(agent.id);
      const binding = bound && { ...bound, env: undefined };
      return { type: "agent", agent: toAgent(agent), agentId: agent.id, since, binding };
    });
  }

  function withNamesAndWork(items: InboxItem[]): InboxItem[] {
    if (items.length === 0) return items;
    const names = new Map(agents.list().map(({ id, givenName }) => [id, givenName]));
    return items.map((item) => {
      if (item.type === "thread" || item.agentId === undefined) return item;
      const id = item.agentId;
      return {
        ...item,
        givenName: names.get(id),
        work: work.of(id),
        awaitsChecks: parts.awaitsChecks(id) || undefined,
        dismissed: dismissals.hasAgent(id) || undefined,
      };
    });
  }

  function refuseIf(reason: string | undefined): void {
    if (reason !== undefined) throw new CueloopError("invalid_state", reason);
  }

  return {
    async "inbox.list"({ types, all, otherServers, recentThreads, threadId, ...place }) {
      const tmuxSocket = place.defaultServer ? callerSocketPath() : place.tmuxSocket;
      // This also starts to watch the caller's tmux server, and waits for the first look at it.
      const servers = types.includes("pane") ? await panes.overviews(tmuxSocket, otherServers) : [];
      const others = types.includes("agent") ? await otherAgentItems() : [];
      const isWanted = (item: InboxItem) =>
        item.type === "pane"
          ? servers.some((server) => server.tmuxSocket === item.pane.tmuxSocket)
          : types.includes(item.type);
      const hosted = types.some((type) => type !== "thread") ? agents.inboxItems().filter(isWanted) : [];
      const items = [
        ...withNamesAndWork([...hosted, ...others]),
        ...(types.includes("thread") ? threadItems(all, recentThreads, threadId) : []),
      ];
      work.catchUp();
      return {
        items: listInbox(items, { all }),
        servers: servers.map(({ panes: _panes, ...status }) => status),
      };
    },

    "inbox.dismiss"({ type, id, dismissed }) {
      if (type === "thread") {
        const thread = summaryOf(id);
        if (dismissed) refuseIf(whyNotDismissed(thread));
        dismissals.setThread(thread, dismissed);
        subscribers.publishLive("rows.changed", id);
        return {};
      }
      const agent = agents.list().find((each) => each.id === id);
      if (!agent) throw new CueloopError("not_found", "That agent has gone.");
      if (dismissed) refuseIf(whyNotDismissed(agent));
      dismissals.setAgent(agent, dismissed);
      return {};
    },
  };
}

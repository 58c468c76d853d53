/** The daemon's one list of agents, across all hosts, with one stream of events. */
import { ancestorsOf } from "@cueloop/processes/internal";
import type { InboxItem } from "@cueloop/protocol/internal";
import type { BoundAgent, SendOutcome } from "@cueloop/schema";
import { AGENT_STATES, hasLeft } from "@cueloop/schema/internal";
import { LRUCache } from "lru-cache";
import { type AgentEvent, type AgentHistory, eventsAfterLook } from "./events.ts";
import type { GivenNames } from "./given-names.ts";
import type { AgentHost, AgentStatus, CallerPlace, HostedAgent } from "./host.ts";
import { findTwins, type LineOf } from "./twins.ts";

const MAX_REMEMBERED_LINES = 2000;

/** What a host may ask of the hosts that come before it. */
export interface EarlierHosts {
  /** Has them look for new agents. */
  refresh(caller: CallerPlace): Promise<unknown>;
  /** Whether one of them lists this agent, under whatever id. */
  has(agent: HostedAgent): boolean;
  /** Has the host that takes this Binding list its agent, until that agent has left. */
  adopt(agent: BoundAgent, cwd: string): Promise<void>;
}

/** Makes a host. The host calls `onChange` whenever its `list` may have changed, but not before it is made. */
export type OpenHost = (onChange: () => void, earlier: EarlierHosts) => AgentHost;

type AroundPrompt = (id: string, text: string, send: () => Promise<SendOutcome>) => Promise<SendOutcome>;

export interface ListedAgent extends HostedAgent {
  /** The name that the person gave it. `name` stays the host's own. */
  givenName?: string;
  hostName: string;
  host: AgentHost;
}

/** The agent that a Binding names, whether or not it is still there. */
export interface BoundAgentHandle {
  /** It can change when the agent's conversation is resumed. */
  readonly id: string;
  host: AgentHost;
  /** The host learns of changes only by asking, and cannot see the agent's screen change. */
  isPolled: boolean;
  status(): Promise<AgentStatus>;
  /** Keeps the agent's events coming until the returned function is called. */
  follow(cwd: string): () => void;
}

export class AgentRegistry {
  readonly #hosts = new Map<string, AgentHost>();
  /** By host, and then by agent. */
  readonly #histories = new Map<string, Map<string, AgentHistory>>();
  readonly #listeners = new Set<(event: AgentEvent) => void>();
  readonly #boundListeners = new Set<(agentId: string) => void>();
  /** When each live agent came into its present state. */
  readonly #since = new Map<string, string>();
  /** The live agents that the listeners have been told of, each by its last event. */
  readonly #announced = new Map<string, AgentEvent>();
  /** The way to stop following each agent that was adopted. */
  readonly #adopted = new Map<string, () => void>();
  readonly #lines = new LRUCache<string, number[]>({ max: MAX_REMEMBERED_LINES });
  /** Every prompt that cueloop types goes through this function, which a service may replace to act before it. */
  aroundPrompt: AroundPrompt = (_id, _text, send) => send();

  readonly #givenNameOf: GivenNames["of"];

  /** An agent that two hosts know of belongs to the first, by the rules in `twins.ts`. */
  constructor(hosts: Record<string, OpenHost>, givenNameOf: GivenNames["of"] = () => undefined) {
    this.#givenNameOf = givenNameOf;
    for (const [name, open] of Object.entries(hosts)) {
      const host = open(() => this.#publishChanges(name), this.#earlierHosts([...this.#hosts.keys()]));
      const send = host.send?.bind(host);
      if (send) host.send = (id, text, options) => this.aroundPrompt(id, text, () => send(id, text, options));
      this.#hosts.set(name, host);
    }
  }

  start(): void {
    for (const host of this.#hosts.values()) host.start?.();
  }

  get hasWork(): boolean {
    return [...this.#hosts.values()].some((host) => host.hasWork?.());
  }

  /** Returns every agent as it was last seen, most urgent first. */
  list(): ListedAgent[] {
    const all = this.#listOf([...this.#hosts.keys()]);
    const twins = findTwins(all, this.#lineOf);
    return all
      .filter((agent) => !twins.has(agent) && !agent.isMirror)
      .sort((a, b) => AGENT_STATES.indexOf(a.state) - AGENT_STATES.indexOf(b.state));
  }

  inboxItems(): InboxItem[] {
    const listed = new Set(this.list().map(({ id }) => id));
    return [...this.#hosts.values()]
      .flatMap((host) => host.inboxItems?.() ?? [])
      .filter((item) => item.type === "thread" || item.agentId === undefined || listed.has(item.agentId));
  }

  /** Returns the live agents of the hosts that have no `inboxItems`, each with the time that its state began. */
  inboxAgents(): { agent: ListedAgent; since: string }[] {
    return this.list().flatMap((agent) => {
      const since = this.#since.get(agent.id);
      return since && !agent.host.inboxItems ? { agent, since } : [];
    });
  }

  /** Brings `inboxAgents` up to date, without waiting for tmux. */
  async refreshInboxAgents(): Promise<void> {
    const hosts = [...this.#hosts.values()].filter((host) => !host.inboxItems);
    await Promise.all(hosts.map(async (host) => host.refresh?.({}, { findNew: false })));
  }

  /** Brings every host up to date for this caller, and resolves to their warnings. */
  async refresh(caller: CallerPlace, options: { findNew: boolean }): Promise<string[]> {
    const warnings = [...this.#hosts.values()].map(
      async (host) => (await host.refresh?.(caller, options)) ?? [],
    );
    return (await Promise.all(warnings)).flat();
  }

  /** Returns the id of the agent that some host knows by this address, such as a Pane's id. */
  idOfAddress(word: string, caller: CallerPlace): string | undefined {
    const id = [...this.#hosts.values()].map((host) => host.idOfAddress?.(word, caller)).find(Boolean);
    if (id === undefined) return undefined;
    const twins = findTwins(this.#listOf([...this.#hosts.keys()]), this.#lineOf);
    return [...twins].find(([twin]) => twin.id === id && !hasLeft(twin))?.[1].id ?? id;
  }

  bound(agent: BoundAgent): BoundAgentHandle {
    for (const host of this.#hosts.values()) {
      const { bindings } = host;
      const id = bindings?.idOf(agent);
      if (!bindings || id === undefined) continue;
      return {
        get id() {
          return bindings.idOf(agent) ?? id;
        },
        host,
        isPolled: bindings.follow !== undefined,
        status: () => bindings.status(agent),
        follow: (cwd) => bindings.follow?.(agent, cwd) ?? (() => {}),
      };
    }
    throw new Error(`No host takes the binding of ${agent.label}.`);
  }

  /** Each agent's events come once, under the id that `list` gives it. The listener must not throw. */
  subscribe(listener: (event: AgentEvent) => void): void {
    this.#listeners.add(listener);
  }

  /** Reports each change under every id that the agent has, since a Binding may name it by a later host's id. */
  subscribeToBound(listener: (agentId: string) => void): void {
    this.#boundListeners.add(listener);
  }

  close(): void {
    this.#listeners.clear();
    this.#boundListeners.clear();
    for (const host of this.#hosts.values()) host.close?.();
  }

  #listOf(hostNames: string[]): ListedAgent[] {
    return [...this.#hosts].flatMap(([hostName, host]) =>
      (hostNames.includes(hostName) ? host.list() : []).map((agent) => ({
        ...agent,
        givenName: this.#givenNameOf(agent),
        hostName,
        host,
      })),
    );
  }

  /** A line ends below the daemon, which may itself have been started by an agent. */
  readonly #lineOf: LineOf = ({ id, pid }) => {
    if (pid === undefined) return [];
    let line = this.#lines.get(`${id} ${pid}`);
    if (!line) {
      line = ancestorsOf(pid).map((each) => each.pid);
      if (line.includes(process.pid)) line.length = line.indexOf(process.pid);
      this.#lines.set(`${id} ${pid}`, line);
    }
    return line;
  };

  #earlierHosts(names: string[]): EarlierHosts {
    return {
      refresh: (caller) =>
        Promise.allSettled(
          names.map(async (name) => this.#hosts.get(name)?.refresh?.(caller, { findNew: true })),
        ),
      has: (agent) => {
        const later = { ...agent, host: {} };
        return findTwins([...this.#listOf(names), later], this.#lineOf).has(later);
      },
      adopt: async (agent, cwd) => {
        const handle = this.bound(agent);
        this.#adopted.set(handle.id, handle.follow(cwd));
        await handle.status();
      },
    };
  }

  #publishChanges(host: string): void {
    const before = this.#histories.get(host) ?? new Map<string, AgentHistory>();
    const agents = new Map(
      this.#hosts
        .get(host)
        ?.list()
        .map((agent) => [agent.id, agent]),
    );
    for (const [id, { agent }] of before) {
      if (!agents.has(id)) agents.set(id, { ...agent, state: "gone", reason: undefined });
    }

    const after = new Map<string, AgentHistory>();
    const published: AgentEvent[] = [];
    for (const [id, agent] of agents) {
      const { history, events } = eventsAfterLook(before.get(id), agent);
      if (history) after.set(id, history);
      if (!history) this.#since.delete(id);
      else if (before.get(id)?.agent.state !== agent.state) this.#since.set(id, new Date().toISOString());
      published.push(...events.map((type) => ({ type, host, agent })));
    }
    this.#histories.set(host, after);
    if (published.length > 0) this.#publish(published);
  }

  #publish(events: AgentEvent[]): void {
    const listed = new Set(this.list().map(({ id }) => id));
    const changed = new Set(events.map(({ agent }) => agent.id));
    // An agent that another host has taken over leaves under its old id.
    const takenOver = [...this.#announced.values()].flatMap(({ host, agent }): AgentEvent[] =>
      listed.has(agent.id) || (changed.has(agent.id) && !this.#since.has(agent.id))
        ? []
        : [{ type: "gone", host, agent: { ...agent, state: "gone", reason: undefined } }],
    );
    for (const event of takenOver) this.#announce(event);
    for (const event of events) {
      const { id } = event.agent;
      // A twin's own host may be the last to see it leave, when the list no longer shows whose twin it was.
      if (hasLeft(event.agent) ? this.#announced.has(id) : listed.has(id)) this.#announce(event);
      this.#boundListeners.forEach((listener) => listener(id));
      if (event.type !== "gone") continue;
      this.#adopted.get(id)?.();
      this.#adopted.delete(id);
    }
  }

  #announce(event: AgentEvent): void {
    if (event.type === "gone") this.#announced.delete(event.agent.id);
    else this.#announced.set(event.agent.id, event);
    this.#listeners.forEach((listener) => listener(event));
  }
}

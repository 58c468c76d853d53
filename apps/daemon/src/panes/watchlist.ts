/** The tmux servers that are watched: it adds those that callers name, and drops those that are long gone. */
import { realPath } from "@cueloop/config/internal";
import { settingsReader } from "@cueloop/config/settings";
import { stoppingError } from "../stopping.ts";
import type { SavedServers, ServerMemory } from "./server-memory.ts";
import { type ServerContext, WatchedServer } from "./watched-server.ts";

/** How soon an edit of the settings takes effect, and what was seen is saved. */
const MAINTAIN_MS = 1000;
/** For how long a server that has ended, and that nobody asks about, may still start again and be found. */
const AWAIT_RESTART_MS = 10 * 60_000;

export class Watchlist {
  readonly #memory: ServerMemory;
  readonly #context: ServerContext;
  readonly #entries = new Map<string, { server: WatchedServer; wantedAt: number }>();
  readonly #timer = setInterval(() => this.#maintain(), MAINTAIN_MS).unref();
  /** A socket path that the environment names can serve one server only. */
  #pathHolder: WatchedServer | undefined;
  #handingOver: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(memory: ServerMemory, context: Omit<ServerContext, "settings">) {
    this.#memory = memory;
    this.#context = { ...context, settings: settingsReader() };
    for (const { tmuxSocket, seen } of memory.read()) this.#add(tmuxSocket, seen);
  }

  get hasAgents(): boolean {
    return this.all().some(({ publisher }) => publisher.hasAgents || publisher.state.revision === 0);
  }

  async server(tmuxSocket: string): Promise<WatchedServer> {
    if (this.#closed) throw stoppingError();
    // One server can be reached by several paths, and must be watched once.
    const name = realPath(tmuxSocket);
    const entry = this.#entries.get(name) ?? this.#add(name, {});
    entry.wantedAt = performance.now();
    await entry.server.ready();
    await this.#handOverPath();
    // Before the answer, so that a daemon that is killed next still knows of this server.
    this.#save();
    return entry.server;
  }

  async servers(): Promise<WatchedServer[]> {
    const servers = this.all();
    await Promise.all(servers.map((server) => server.settled()));
    return servers;
  }

  close(): void {
    this.#save();
    this.#closed = true;
    clearInterval(this.#timer);
    for (const server of this.all()) server.close();
  }

  all(): WatchedServer[] {
    return [...this.#entries.values()].map(({ server }) => server);
  }

  #add(tmuxSocket: string, seen: SavedServers[number]["seen"]) {
    const server = new WatchedServer(tmuxSocket, seen, this.#context, !this.#pathHolder);
    const entry = { server, wantedAt: performance.now() };
    this.#pathHolder ??= server;
    this.#entries.set(tmuxSocket, entry);
    return entry;
  }

  /** A server keeps the path while its Panes are listed as gone, and so through a restart. */
  #handOverPath(): Promise<void> {
    const holder = this.#pathHolder;
    if (!holder || (holder.publisher.serverGone && holder.publisher.state.panes.length === 0)) {
      const successor = this.all().find(
        ({ publisher }) => !publisher.serverGone && publisher.state.revision > 0,
      );
      if (!successor) return this.#handingOver;
      this.#pathHolder = successor;
      this.#handingOver = this.#handingOver.then(async () => {
        await holder?.useFixedPath(false);
        await successor.useFixedPath(true);
      });
    }
    return this.#handingOver;
  }

  #maintain(): void {
    const now = performance.now();
    for (const [name, entry] of this.#entries) {
      if (!entry.server.publisher.serverGone) entry.wantedAt = now;
      if (now - entry.wantedAt < AWAIT_RESTART_MS) void entry.server.settled();
      else {
        entry.server.close();
        this.#entries.delete(name);
        if (entry.server === this.#pathHolder) this.#pathHolder = undefined;
      }
    }
    void this.#handOverPath();
    this.#save();
  }

  #save(): void {
    if (this.#closed) return;
    const running = this.all().filter(({ publisher }) => !publisher.serverGone);
    // The first gets the fixed path after a restart.
    running.sort((a, b) => Number(b === this.#pathHolder) - Number(a === this.#pathHolder));
    this.#memory.write(running.map(({ tmuxSocket, seen }) => ({ tmuxSocket, seen })));
  }
}

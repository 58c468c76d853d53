/** The daemon's way to the Panes. What watches tmux is loaded only once a server is named, or was before a restart. */
import { errorMessage } from "@cueloop/schema";
import type { Store } from "@cueloop/store";
import type { Log } from "../log.ts";
import { stoppingError } from "../stopping.ts";
import { ServerMemory } from "./server-memory.ts";
import { StatusLines } from "./status-lines.ts";
import type { WatchedServer } from "./watched-server.ts";
import type { Watchlist } from "./watchlist.ts";

/** Lets the command that started the daemon have its answer first. */
const RESUME_AFTER_MS = 200;

export class PaneService {
  readonly statusLines = new StatusLines();
  readonly #memory: ServerMemory;
  readonly #version: string;
  readonly #log: Log;
  readonly #listeners = new Set<() => void>();
  readonly #resumeTimer: NodeJS.Timeout;
  #loading: Promise<Watchlist> | undefined;
  #watchlist: Watchlist | undefined;
  #resuming = true;
  #closed = false;
  /** The warnings that are shown with those of each server. A service may replace this. */
  otherWarnings: () => string[] = () => [];

  constructor(store: Store, version: string, log: Log) {
    this.#memory = new ServerMemory(store, log);
    this.#version = version;
    this.#log = log;
    this.subscribe(() => void this.statusLines.update());
    this.#resumeTimer = setTimeout(() => void this.#resume(), RESUME_AFTER_MS).unref();
  }

  /** Some agent is alive, or the first look has yet to say. */
  get hasAgents(): boolean {
    return this.#resuming || (this.#watchlist?.hasAgents ?? false);
  }

  /** Whether any server is watched, or was when the last daemon stopped. */
  get isWatching(): boolean {
    return this.#loading !== undefined || this.#memory.read().length > 0;
  }

  /** The servers that are watched at this moment, whether or not they have had their first look. */
  get watched(): WatchedServer[] {
    return this.#watchlist?.all() ?? [];
  }

  /** The tmux of each watched server that is running. */
  get running() {
    return this.watched.flatMap(({ tmuxSocket, publisher }) =>
      publisher.serverGone ? [] : { tmuxSocket, tmux: publisher.tmux },
    );
  }

  /** Starts watching that server if need be, and resolves after the first look at it. */
  async server(tmuxSocket: string): Promise<WatchedServer> {
    return (await this.#load()).server(tmuxSocket);
  }

  /** Every server that is watched. */
  async servers(): Promise<WatchedServer[]> {
    return (await this.#load()).servers();
  }

  /** Returns the Panes of the named server and then, with `others`, those of every other server that is running. */
  async overviews(tmuxSocket: string | undefined, others: boolean) {
    const named = tmuxSocket === undefined ? [] : [await this.server(tmuxSocket)];
    const rest = others ? await this.servers() : [];
    const running = rest.filter((server) => !named.includes(server) && !server.publisher.serverGone);
    return [...named, ...running].map((server) => server.overview());
  }

  /** Tells of every change on every watched server, first looks included. Returns the way to stop. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    clearTimeout(this.#resumeTimer);
    this.statusLines.close();
    this.#watchlist?.close();
  }

  async #resume(): Promise<void> {
    try {
      if (this.#memory.read().length > 0) await this.servers();
    } catch (error) {
      this.#log(`cannot go on watching tmux: ${errorMessage(error)}`);
    }
    this.#resuming = false;
  }

  #load(): Promise<Watchlist> {
    return (this.#loading ??= import("./watchlist.ts").then(({ Watchlist }) => {
      if (this.#closed) throw stoppingError();
      const onChange = () => this.#listeners.forEach((listener) => listener());
      return (this.#watchlist = new Watchlist(this.#memory, {
        version: this.#version,
        log: this.#log,
        onChange,
        otherWarnings: () => this.otherWarnings(),
      }));
    }));
  }
}

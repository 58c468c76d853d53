/** Keeps one working connection: makes it on demand, and again after it is lost. */
import type { HomePaths } from "@cueloop/config";
import { autostart as startDaemon, type Launcher } from "./autostart.ts";
import type { Connection } from "./connection.ts";
import { DaemonClientError } from "./error.ts";
import {
  compatibility,
  greet,
  type Greeted,
  type Identity,
  identify,
  isDaemonGone,
  versionMismatch,
} from "./handshake.ts";
import { stopGreeted } from "./stop.ts";

export interface LinkOptions extends Identity {
  paths: HomePaths;
  handshakeTimeoutMs?: number;
  autostart: boolean;
  launcher?: Launcher;
  onConnect(connection: Connection): void;
  onDisconnect(): void;
}

export class Link {
  readonly #options: LinkOptions;
  #current: Connection | undefined;
  #connecting: Promise<Connection> | undefined;
  #starting: AbortController | undefined;
  #hasConnected = false;
  #closed = false;

  constructor(options: LinkOptions) {
    this.#options = options;
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  /** Callers that ask at the same time share one attempt. */
  async connection(): Promise<Connection> {
    this.#assertOpen();
    if (this.#current?.isOpen) return this.#current;
    return (this.#connecting ??= this.#connect().finally(() => (this.#connecting = undefined)));
  }

  close(): void {
    this.#closed = true;
    this.#starting?.abort();
    this.#current?.close();
  }

  async #connect(): Promise<Connection> {
    const { paths, role, author, agents } = this.#options;
    const { connection, daemon } = await this.#find();
    try {
      if (compatibility(daemon) !== "compatible") throw versionMismatch(daemon);
      await identify(connection, paths, { role, author, agents });
      this.#assertOpen();
    } catch (error) {
      connection.close();
      throw error;
    }
    this.#hasConnected = true;
    this.#current = connection;
    void connection.closed.then(() => {
      if (!this.#closed && this.#current === connection) this.#options.onDisconnect();
    });
    this.#options.onConnect(connection);
    return connection;
  }

  /** Finds the running daemon. With `autostart`, it starts one if there is none, or if that one is too old. */
  async #find(): Promise<Greeted> {
    const { paths, autostart, launcher, handshakeTimeoutMs } = this.#options;
    try {
      const greeted = await greet(paths, handshakeTimeoutMs);
      // A reconnect never replaces a daemon: whoever started that one did so on purpose.
      if (!autostart || this.#hasConnected || compatibility(greeted.daemon) !== "too-old") return greeted;
      await stopGreeted(greeted, paths);
    } catch (error) {
      if (!autostart || !isDaemonGone(error)) throw error;
    }
    this.#assertOpen();
    this.#starting = new AbortController();
    return startDaemon(paths, launcher, this.#starting.signal);
  }

  #assertOpen(): void {
    if (this.#closed) throw new DaemonClientError("closed", "This client has been closed.");
  }
}

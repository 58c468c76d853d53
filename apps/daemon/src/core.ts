import { setMaxListeners } from "node:events";
import { homePaths } from "@cueloop/config";
import type { DaemonEvent, Method, Params, Result } from "@cueloop/protocol";
import type { ViewName } from "@cueloop/schema";
import type { Disk } from "@cueloop/store";
import { dispatch } from "./dispatch.ts";
import type { Caller } from "./handler.ts";
import { fileLog } from "./log.ts";
import { openServices, type Services } from "./services.ts";

/** The daemon's services in this process, with no socket. It holds the home's lock, as a daemon would. */
export class DaemonCore {
  readonly #services: Services;
  readonly #closed = new AbortController();
  readonly #listeners = new Set<(event: DaemonEvent) => void>();
  readonly #caller: Caller = {
    role: "owner",
    left: this.#closed.signal,
    // Deferred, so that a listener that throws or calls back cannot disturb the change that it is told of.
    notify: (event) => this.#listeners.forEach((listener) => queueMicrotask(() => listener(event))),
  };

  constructor({ home, disk }: { home?: string; disk?: Disk } = {}) {
    const paths = homePaths(home);
    const onShutdown = () => this.close();
    this.#services = openServices({
      paths,
      version: "in-process",
      log: fileLog(paths.log),
      onShutdown,
      disk,
    });
    this.#services.subscribers.add(this.#caller, []);
    setMaxListeners(0, this.#closed.signal);
  }

  /** Calls a method as the owner. */
  async call<M extends Method, V extends ViewName = "full">(
    method: M,
    params: Params<M> & { view?: V },
    { requestKey }: { requestKey?: string } = {},
  ): Promise<Result<M, V>> {
    const result = await dispatch(this.#services.handlers, { method, params, requestKey }, this.#caller);
    // A copy as the wire would make it, so that the caller cannot change the daemon's own state.
    return JSON.parse(JSON.stringify(result)) as Result<M, V>;
  }

  /** Returns the function that stops listening. */
  onEvent(listener: (event: DaemonEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  close(): void {
    this.#closed.abort();
    this.#services.close();
  }
}

/** A client's listeners for events, and the cursor from which a new connection replays what they missed. */
import type { LiveEventName } from "./frames.ts";
import type { AnyResult, Params } from "./methods.ts";
import type { DaemonEvent } from "./replies.ts";

interface Options {
  live?: LiveEventName[];
  onResume?: (resumed: { fresh: boolean }) => void;
}

export class Subscriptions {
  readonly #listeners = new Map<(event: DaemonEvent) => void, Options>();
  #cursor = "now";
  #connection: object | undefined;

  get isEmpty(): boolean {
    return this.#listeners.size === 0;
  }

  /** Returns the function that stops. */
  add(listener: (event: DaemonEvent) => void, options: Options): () => void {
    if (this.isEmpty) this.#cursor = "now";
    const own = (event: DaemonEvent) => listener(event);
    this.#listeners.set(own, options);
    return () => void this.#listeners.delete(own);
  }

  /** Asks a connection for what all the listeners want. Resolves to true if events were lost. */
  async subscribeOn(
    connection: object,
    ask: (params: Params<"events.subscribe">) => Promise<AnyResult<"events.subscribe">>,
  ): Promise<boolean> {
    const since = this.#connection === connection ? "now" : this.#cursor;
    const live = [...this.#listeners.values()].flatMap((options) => options.live ?? []);
    const before = this.#cursor;
    this.#connection = connection;
    const { cursor, fresh = false } = await ask({ since, live });
    // An event that came in the same read as this reply has a later cursor.
    if (cursor && this.#cursor === before) this.#cursor = cursor;
    return fresh;
  }

  hear(event: DaemonEvent): void {
    this.#cursor = event.cursor ?? this.#cursor;
    for (const listener of this.#listeners.keys()) listener(event);
  }

  tellResumed(fresh: boolean): void {
    for (const { onResume } of this.#listeners.values()) onResume?.({ fresh });
  }
}

/**
 * Keeps the counts in a tmux option, so that a status line shows them without starting a process. Beside it stands the
 * time until which they can be trusted. Once that has passed, the status line runs cueloop, which starts a daemon.
 */
import { STATUS_OPTION, STATUS_UNTIL_VARIABLE, statusText } from "@cueloop/schema/internal";
import { paneCounts } from "./counts.ts";
import type { WatchedServer } from "./watched-server.ts";

const RENEW_MS = 10_000;
const TRUSTED_MS = 3 * RENEW_MS;

export class StatusLines {
  /** The text that each server's option was last given. */
  readonly #shown = new Map<WatchedServer, string | undefined>();
  #timer: NodeJS.Timeout | undefined;
  #writing = Promise.resolve();

  get hasWork(): boolean {
    return this.#shown.size > 0;
  }

  /** Keeps that server's option current for as long as the server runs. */
  add(server: WatchedServer): Promise<void> {
    this.#shown.set(server, undefined);
    this.#timer ??= setInterval(() => void this.update({ renew: true }), RENEW_MS).unref();
    return this.update({ renew: true });
  }

  /** Updates follow each other, so that an older text cannot overtake a newer one. */
  update({ renew = false } = {}): Promise<void> {
    return (this.#writing = this.#writing.then(async () => {
      await Promise.all([...this.#shown.keys()].map((server) => this.#write(server, renew)));
    }));
  }

  close(): void {
    clearInterval(this.#timer);
    for (const { publisher } of this.#shown.keys())
      publisher.tmux.setHiddenVariable(STATUS_UNTIL_VARIABLE, "0").catch(() => {});
    this.#shown.clear();
  }

  async #write(server: WatchedServer, renew: boolean): Promise<void> {
    const { tmux, serverGone } = server.publisher;
    if (serverGone) return void this.#shown.delete(server);
    const text = statusText(paneCounts(server.overview()), { styled: true });
    try {
      // Setting an option redraws every client, and setting a variable redraws none.
      if (text !== this.#shown.get(server)) await tmux.setOption(STATUS_OPTION, text);
      if (!this.#shown.has(server)) return;
      this.#shown.set(server, text);
      const until = Math.round((Date.now() + TRUSTED_MS) / 1000);
      if (renew) await tmux.setHiddenVariable(STATUS_UNTIL_VARIABLE, String(until));
    } catch {
      // The next update tries again. If none succeeds, the time runs out and the status line asks for itself.
    }
  }
}

/** Looks at a tmux server on a steady beat, and sooner when there is cause. Looks never overlap and never throw. */
import { systemProcessTable } from "@cueloop/processes/internal";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import type { Listing, Tmux } from "@cueloop/tmux";
import type { Observation } from "../publish/published-state.ts";
import { PaneListBuilder, type PaneListOptions } from "./pane-list.ts";
import { type PaneWatch, Scanner } from "./scanner.ts";

/** Long enough for an agent to finish drawing a frame. */
const SECOND_LOOK_MS = 30;

export class Observer {
  /** From the last look; absent if that failed. */
  listing: Listing | undefined;
  serverGone = false;

  readonly processes = systemProcessTable();

  readonly #scanner: Scanner;
  readonly #paneList: PaneListBuilder;
  readonly #refreshMs: number;
  readonly #report: (observation: Observation) => Promise<void>;
  #last: Observation = { panes: [], warnings: [], observedAt: Date.now() };
  #closely = new Set<string>();
  #running: Promise<void> = Promise.resolve();
  #queued: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(
    tmux: Tmux,
    options: PaneListOptions & { refreshMs: number },
    report: (observation: Observation) => Promise<void>,
  ) {
    this.#scanner = new Scanner(tmux, {
      profiles: options.profiles,
      processes: this.processes,
      onSignal: (id) => void this.look(id),
    });
    this.#paneList = new PaneListBuilder(options);
    this.#refreshMs = options.refreshMs;
    this.#report = report;
  }

  watch(id: string): PaneWatch | undefined {
    return this.#scanner.watches.get(id);
  }

  /** Resolves when a look that began after this call has been reported. Calls made meanwhile share one look. */
  look(closely?: string): Promise<void> {
    if (closely) this.#closely.add(closely);
    return (this.#queued ??= this.#running.then(() => {
      this.#queued = undefined;
      return (this.#running = this.#look());
    }));
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#running;
    this.listing = undefined;
    this.#scanner.forgetAll();
  }

  async #look(): Promise<void> {
    if (this.#closed) return;
    clearTimeout(this.#timer);
    const began = performance.now();
    const closely = this.#closely;
    this.#closely = new Set();
    this.#last = await this.#observe(closely);
    await this.#report(this.#last);
    if (this.#closed) return;
    // A slow server gets at least as much rest as it was given work.
    const tookMs = performance.now() - began;
    const beatMs = Math.max(this.#refreshMs - tookMs, Math.min(tookMs, this.#refreshMs));
    this.#timer = setTimeout(() => void this.look(), Math.min(beatMs, this.#secondLookMs()));
  }

  async #observe(closely: ReadonlySet<string>): Promise<Observation> {
    const { watches } = this.#scanner;
    let warnings: string[];
    try {
      ({ listing: this.listing, warnings } = await this.#scanner.scan(closely));
    } catch (error) {
      const hint = error instanceof CueloopError ? error.hint : undefined;
      warnings = [[errorMessage(error), hint].filter(Boolean).join(" ")];
      this.listing = undefined;
      const code = errorCode(error);
      this.serverGone = code === "no_tmux_server" || (code === "tmux_missing" && watches.size === 0);
      if (!this.serverGone) return { ...this.#last, warnings, failed: true };
      this.#scanner.forgetAll();
    }
    const observedAt = Date.now();
    const panes = await this.#paneList.update(watches, this.listing, observedAt);
    // If this were cleared sooner, a caller would skip its own look and get the state from before this one.
    if (this.listing) this.serverGone = false;
    return { panes, warnings, observedAt };
  }

  #secondLookMs(): number {
    if (!this.listing) return Infinity;
    const now = Date.now();
    const { doubted } = this.#paneList;
    for (const id of doubted) this.#closely.add(id);
    // Waiting as long again each time keeps these looks few, however late the screen is.
    const behind = [...this.#scanner.watches.values()].map((watch) => watch.behindSignalMs(now) ?? Infinity);
    return doubted.length > 0 ? SECOND_LOOK_MS : Math.max(SECOND_LOOK_MS, Math.min(...behind));
  }
}

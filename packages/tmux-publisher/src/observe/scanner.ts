/** One look at a tmux server: lists its panes, captures those that changed, and brings each PaneWatch up to date. */
import { TerminalWatch, type WatchOptions } from "@cueloop/agent-terminal/internal";
import { errorMessage } from "@cueloop/schema";
import type { Listing, Tmux, TmuxPane } from "@cueloop/tmux";

export type PaneWatch = TerminalWatch<TmuxPane>;

/** Every pane is read afresh this often: for its CPU figure, for what changed in silence, and in case the clock was set back. */
const SWEEP_MS = 30_000;

export interface Scan {
  listing: Listing;
  warnings: string[];
}

export class Scanner {
  /** By pane id. Dead panes have none. */
  readonly watches = new Map<string, PaneWatch>();
  readonly #tmux: Tmux;
  readonly #watchOptions: WatchOptions;
  #listing: Listing | undefined;
  #lastBegan: number | undefined;
  #sweptAt = -Infinity;
  #uncaptured: string[] = [];

  constructor(tmux: Tmux, watchOptions: WatchOptions) {
    this.#tmux = tmux;
    this.#watchOptions = watchOptions;
  }

  /** The panes in `closely` are read afresh, whether or not they seem to have changed. */
  async scan(closely: ReadonlySet<string>): Promise<Scan> {
    const began = Date.now();
    const sweep = Math.abs(began - this.#sweptAt) >= SWEEP_MS;
    const since = sweep ? 0 : Math.floor((this.#lastBegan ?? 0) / 1000);
    const capture = [...new Set([...closely, ...this.#uncaptured])].filter((id) => this.watches.has(id));
    const reuse = sweep ? undefined : this.#listing;
    const listing = await this.#tmux.list({ capture, captureActiveSince: since, reuse });

    const due = this.#takePanes(listing);
    const active = [...this.watches.values()].filter(({ terminal }) => terminal.activity >= since);
    const asked = capture.filter((id) => this.watches.has(id));
    // A resize prints nothing, and tmux may cut a long format short. Both are rare enough for a second call.
    const missing = new Set(
      [...due, ...asked, ...active.map(({ terminal }) => terminal.id)].filter(
        (id) => !listing.screens.has(id),
      ),
    );
    this.#uncaptured = [...missing];
    const screens = new Map([...listing.screens, ...(await this.#tmux.capture(this.#uncaptured))]);
    this.#uncaptured = this.#uncaptured.filter((id) => !screens.has(id));
    const warnings = this.#uncaptured.map((id) => `Pane ${id} could not be captured.`);

    const now = Date.now();
    for (const [id, screen] of screens) this.watches.get(id)?.seeScreen(screen, now);
    const wanting = [...this.watches.values()].filter(
      (watch) => sweep || closely.has(watch.terminal.id) || watch.wantsProcesses(now),
    );
    await this.#readProcesses(wanting, now).catch((error: unknown) => {
      warnings.push(`The process table could not be read: ${errorMessage(error)}`);
    });
    this.watches.forEach((watch) => watch.decide(now));

    this.#lastBegan = began;
    if (sweep) this.#sweptAt = began;
    return { listing, warnings };
  }

  forgetAll(): void {
    for (const watch of this.watches.values()) watch.close();
    this.watches.clear();
    this.#listing = undefined;
  }

  /** Returns the panes that need a capture even if their window printed nothing. */
  #takePanes(listing: Listing): string[] {
    const { serverId, panes } = listing;
    const before = this.#listing;
    if (serverId !== before?.serverId) this.forgetAll();
    this.#listing = listing;
    if (serverId !== before?.serverId || listing.arrangement !== before.arrangement) this.#arrange(panes);
    return panes.filter((pane) => this.watches.get(pane.id)?.seeTerminal(pane)).map(({ id }) => id);
  }

  #arrange(panes: readonly TmuxPane[]): void {
    const living = new Map(panes.filter(({ dead }) => !dead).map((pane) => [pane.id, pane]));
    for (const [id, watch] of this.watches) {
      // A respawned pane keeps its id.
      if (living.get(id)?.pid === watch.terminal.pid) continue;
      watch.close();
      this.watches.delete(id);
    }
    for (const [id, pane] of living) {
      if (!this.watches.has(id)) this.watches.set(id, new TerminalWatch(pane, this.#watchOptions));
    }
  }

  async #readProcesses(watches: PaneWatch[], now: number): Promise<void> {
    if (watches.length === 0) return;
    const trees = await this.#watchOptions.processes.trees(watches.map(({ terminal }) => terminal.pid));
    for (const watch of watches) watch.seeProcesses(trees.get(watch.terminal.pid) ?? [], now);
  }
}

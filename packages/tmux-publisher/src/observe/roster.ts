/** Turns what the watches have seen into Panes, and keeps each Pane's history: when it changed, and that it went. */
import { type Pane, printableLine, type Profile } from "@cueloop/schema";
import type { Listing } from "@cueloop/tmux";
import { Branches } from "./branches.ts";
import { workspaceLabels } from "./labels.ts";
import { maskSecrets } from "./mask-secrets.ts";
import type { Occupant } from "./occupant.ts";
import type { PaneWatch } from "./pane-watch.ts";

export interface RosterOptions {
  profiles: readonly Profile[];
  excerpts: boolean;
  goneMs: number;
  exitedMs: number;
}

interface Entry {
  pane: Pane;
  /** What `pane` was made from. */
  reading: Occupant["reading"];
  stateChangedAt: number;
  /** The last look saw another state, and this entry waits for the next to agree. */
  doubted?: true;
}

const iso = (time: number) => new Date(time).toISOString();

export const instanceOf = (serverId: string, { pane }: PaneWatch, { run }: Occupant): string =>
  `${serverId}/${pane.id}.${pane.pid}/${run}`;

export class Roster {
  readonly #options: RosterOptions;
  readonly #branches = new Branches();
  #entries = new Map<string, Entry>();

  constructor(options: RosterOptions) {
    this.#options = options;
  }

  /** The Panes whose new state should be looked at again soon. */
  get doubted(): string[] {
    return [...this.#entries].flatMap(([id, { doubted }]) => (doubted ? id : []));
  }

  /** With no `listing`, the server is gone, and so is every Pane. */
  async update(
    watches: ReadonlyMap<string, PaneWatch>,
    listing: Listing | undefined,
    now: number,
  ): Promise<Pane[]> {
    const occupied = [...watches.values()].flatMap((watch) => {
      const { occupant } = watch;
      const expired = occupant?.ended && now - occupant.ended.at > this.#options.exitedMs;
      return occupant && !expired ? { watch, occupant } : [];
    });
    const activity = new Map<string, number>();
    for (const { watch } of occupied) {
      activity.set(watch.pane.cwd, Math.max(watch.screenChangedAt, activity.get(watch.pane.cwd) ?? 0));
    }
    await this.#branches.refresh(activity, now);

    const before = this.#entries;
    const seenAt = iso(now);
    this.#entries = new Map();
    for (const { watch, occupant } of occupied) {
      const { id } = watch.pane;
      if (listing)
        this.#entries.set(id, this.#entry(before.get(id), watch, occupant, listing, { now, seenAt }));
    }
    for (const [id, entry] of before) {
      // An id that is in use again would lead a reader to the wrong pane.
      if (watches.has(id)) continue;
      if (entry.pane.state !== "gone") this.#entries.set(id, gone(entry, now));
      else if (now - entry.stateChangedAt <= this.#options.goneMs) this.#entries.set(id, entry);
    }

    const panes = [...this.#entries.values()].map(({ pane }) => pane);
    const labels = workspaceLabels(panes.map(({ cwd }) => cwd));
    return panes.map((pane) => ({ ...pane, workspaceLabel: printableLine(labels.get(pane.cwd) ?? "") }));
  }

  #entry(
    known: Entry | undefined,
    watch: PaneWatch,
    occupant: Occupant,
    { serverId, clients }: Listing,
    { now, seenAt }: { now: number; seenAt: string },
  ): Entry {
    const { pane } = watch;
    const { kind, reading } = occupant;
    const instance = instanceOf(serverId, watch, occupant);
    const previous = known?.pane.instance === instance ? known : undefined;
    if (previous && !previous.doubted && isDoubtful(previous.pane, watch, occupant)) {
      return { ...previous, doubted: true };
    }

    const sameState = previous?.pane.state === reading.state;
    // A Pane met at rest has been so since it last drew.
    const firstSeen = reading.state === "running" ? now : watch.screenChangedAt;
    const stateChangedAt = sameState ? previous.stateChangedAt : previous ? now : firstSeen;
    const label = this.#options.profiles.find((profile) => profile.kind === kind)?.label ?? kind;
    const { excerpt, excerptRedacted } =
      previous?.reading === reading ? previous.pane : this.#excerpt(reading.excerpt);
    return {
      reading,
      stateChangedAt,
      pane: {
        id: pane.id,
        instance,
        agent: { kind, label, detail: reading.detail },
        agentPid: occupant.process?.pid,
        panePid: pane.pid,
        state: reading.state,
        reason: reading.reason,
        composer: reading.composer.type,
        // tmux has no folder for a process that is ending, or that belongs to another user.
        cwd: pane.cwd || (previous?.pane.cwd ?? ""),
        workspaceLabel: "",
        branch: this.#branches.of(pane.cwd),
        sessionId: pane.sessionId,
        sessionName: printableLine(pane.sessionName),
        windowId: pane.windowId,
        windowName: printableLine(pane.windowName),
        inView: clients.some(({ paneId, focused }) => focused && paneId === pane.id),
        excerpt,
        excerptRedacted,
        process: watch.figures,
        lastSeenAt: seenAt,
        lastChangedAt: iso(Math.max(watch.screenChangedAt, stateChangedAt)),
        stateChangedAt: sameState ? previous.pane.stateChangedAt : iso(stateChangedAt),
      },
    };
  }

  #excerpt(excerpt: string | undefined): Pick<Pane, "excerpt" | "excerptRedacted"> {
    if (!excerpt || !this.#options.excerpts) return { excerptRedacted: false };
    const { text, masked } = maskSecrets(excerpt);
    return { excerpt: text, excerptRedacted: masked };
  }
}

/** A screen caught half drawn has lost its spinner or its composer. Believing it would announce a false end. */
function isDoubtful(shown: Pane, watch: PaneWatch, { reading: { state } }: Occupant): boolean {
  return state !== shown.state && (state === "done" || state === "unknown") && !watch.isSignalled(state);
}

function gone({ pane, reading }: Entry, now: number): Entry {
  const nothing = { reason: undefined, agentPid: undefined, panePid: null, process: undefined };
  const times = { stateChangedAt: iso(now), lastChangedAt: iso(now) };
  return {
    reading,
    stateChangedAt: now,
    pane: { ...pane, ...nothing, ...times, state: "gone", composer: "absent", inView: false },
  };
}

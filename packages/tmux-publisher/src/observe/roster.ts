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
  sources?: Pick<PaneWatch, "occupant" | "pane" | "figures" | "screenChangedAt">;
  stateChangedAt: number;
  /** When this changes, the Pane has come into its state anew. */
  spell: string;
  /** The last look saw another state, and this entry waits for the next to agree. */
  doubted?: true;
}

interface Sight {
  watch: PaneWatch;
  occupant: Occupant;
  inView: boolean;
  branch: string | undefined;
}

const iso = (time: number) => new Date(time).toISOString();

export const instanceOf = (serverId: string, { pane }: PaneWatch, { run }: Occupant): string =>
  `${serverId}/${pane.id}.${pane.pid}/${run}`;

export class Roster {
  readonly #options: RosterOptions;
  readonly #branches = new Branches();
  #entries = new Map<string, Entry>();
  #labels = new Map<string, string>();
  #lookedAt = 0;

  constructor(options: RosterOptions) {
    this.#options = options;
  }

  /** The Panes whose new state should be looked at again soon. */
  get doubted(): string[] {
    return [...this.#entries.values()].filter(({ doubted }) => doubted).map(({ pane }) => pane.id);
  }

  /** With no `listing`, the server is gone, and so is every Pane. One that has not changed is the same object. */
  async update(
    watches: ReadonlyMap<string, PaneWatch>,
    listing: Listing | undefined,
    now: number,
  ): Promise<Pane[]> {
    const occupied = [...watches.values()].filter(
      ({ occupant }) => occupant && now - (occupant.ended?.at ?? now) <= this.#options.exitedMs,
    );
    await this.#branches.refresh(activityByFolder(occupied), now);

    const before = this.#entries;
    this.#entries = new Map();
    occupied.forEach((watch) => {
      const { occupant, pane } = watch;
      if (!listing || !occupant) return;
      const known = before.get(pane.id);
      const inView = listing.clients.some(({ paneId, focused }) => focused && paneId === pane.id);
      const sight = { watch, occupant, inView, branch: this.#branches.of(pane.cwd) };
      this.#entries.set(
        pane.id,
        known && isCurrent(known, sight) ? known : this.#entry(known, sight, listing, now),
      );
    });
    before.forEach((entry, id) => {
      // An id that is in use again would lead a reader to the wrong pane.
      if (watches.has(id)) return;
      if (entry.pane.state !== "gone") this.#entries.set(id, gone(entry, now, iso(this.#lookedAt)));
      else if (now - entry.stateChangedAt <= this.#options.goneMs) this.#entries.set(id, entry);
    });
    this.#lookedAt = now;

    const entries = [...this.#entries.values()];
    const labels = this.#labelsOf(new Set(entries.map(({ pane }) => pane.cwd)));
    return entries.map((entry) => {
      const workspaceLabel = labels.get(entry.pane.cwd) ?? "";
      if (workspaceLabel !== entry.pane.workspaceLabel) entry.pane = { ...entry.pane, workspaceLabel };
      return entry.pane;
    });
  }

  /** Each label depends on all the folders, so they are made again only when that set changes. */
  #labelsOf(folders: ReadonlySet<string>): ReadonlyMap<string, string> {
    if (folders.size !== this.#labels.size || [...folders].some((folder) => !this.#labels.has(folder))) {
      const labels = [...workspaceLabels([...folders])];
      this.#labels = new Map(labels.map(([folder, label]) => [folder, printableLine(label)]));
    }
    return this.#labels;
  }

  #entry(known: Entry | undefined, sight: Sight, { serverId }: Listing, now: number): Entry {
    const { watch, occupant, inView, branch } = sight;
    const { pane } = watch;
    const { kind, reading } = occupant;
    const instance = instanceOf(serverId, watch, occupant);
    const previous = known?.pane.instance === instance ? known : undefined;
    if (previous && !previous.doubted && isDoubtful(previous.pane, watch, occupant)) {
      return { ...previous, sources: undefined, doubted: true };
    }

    const spell = spellOf(reading, watch.missedTurns);
    const sameState = previous?.spell === spell;
    // A Pane met at rest has been so since it last drew.
    const firstSeen = reading.state === "running" ? now : watch.screenChangedAt;
    const stateChangedAt = sameState ? previous.stateChangedAt : previous ? now : firstSeen;
    const label = this.#options.profiles.find((profile) => profile.kind === kind)?.label ?? kind;
    const { excerpt, excerptRedacted } =
      previous?.reading === reading ? previous.pane : this.#excerpt(reading.excerpt);
    return {
      reading,
      sources: { occupant, pane, figures: watch.figures, screenChangedAt: watch.screenChangedAt },
      stateChangedAt,
      spell,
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
        branch,
        sessionId: pane.sessionId,
        sessionName: printableLine(pane.sessionName),
        windowId: pane.windowId,
        windowName: printableLine(pane.windowName),
        inView,
        excerpt,
        excerptRedacted,
        process: watch.figures,
        lastSeenAt: iso(now),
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

/** `done` covers an agent that is unused, one that has ended a turn and one that has exited. */
function spellOf({ state, reason }: Occupant["reading"], missedTurns: number): string {
  return `${reason === "no-turn-yet" || reason === "exited" ? reason : state} ${missedTurns}`;
}

function isCurrent({ sources, pane }: Entry, { watch, occupant, inView, branch }: Sight): boolean {
  return (
    sources?.occupant === occupant &&
    sources.pane === watch.pane &&
    sources.figures === watch.figures &&
    sources.screenChangedAt === watch.screenChangedAt &&
    pane.inView === inView &&
    pane.branch === branch
  );
}

function activityByFolder(watches: readonly PaneWatch[]): Map<string, number> {
  const activity = new Map<string, number>();
  for (const { pane, screenChangedAt } of watches) {
    activity.set(pane.cwd, Math.max(screenChangedAt, activity.get(pane.cwd) ?? 0));
  }
  return activity;
}

/** A screen caught half drawn has lost its spinner or its composer. Believing it would announce a false end. */
function isDoubtful(shown: Pane, watch: PaneWatch, { reading: { state } }: Occupant): boolean {
  return state !== shown.state && (state === "done" || state === "unknown") && !watch.isSignalled(state);
}

function gone({ pane, reading }: Entry, now: number, lastSeenAt: string): Entry {
  const nothing = { reason: undefined, agentPid: undefined, panePid: null, process: undefined };
  const times = { lastSeenAt, stateChangedAt: iso(now), lastChangedAt: iso(now) };
  return {
    reading,
    stateChangedAt: now,
    spell: "gone",
    pane: { ...pane, ...nothing, ...times, state: "gone", composer: "absent", inView: false },
  };
}

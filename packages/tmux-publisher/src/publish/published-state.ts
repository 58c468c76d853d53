/** What is published at one moment, and the handle that replaces it and says what changed in meaning. No I/O. */
import {
  errorMessage,
  printableLine,
  type AgentState,
  type Pane,
  type PaneDetail,
  type PaneError,
  type PaneList,
} from "@cueloop/schema";
import { AGENT_STATES, isPaneListUri, parsePaneId } from "@cueloop/schema/internal";
import { type Change, compare, listMeaning, paneMeaning } from "./change.ts";
import { type Dialect, detailItem, listItem, listUri, paneUri, publishedState, refusal } from "./replies.ts";

export interface Observation {
  panes: readonly Pane[];
  warnings: readonly string[];
  /** When `panes` were seen, in milliseconds since the epoch. */
  observedAt: number;
  /** A later look failed, so `panes` are the last that are known. */
  failed?: boolean;
}

export interface Resource {
  uri: string;
  /** Absent for the list. Its state is the published one. */
  pane?: Pick<Pane, "id" | "agent" | "state" | "workspaceLabel">;
  /** The size of what `read` gives, as JSON. */
  bytes: number;
  lastModified: string;
  /** For a reader that compares looks: it differs when the meaning does, and for no clock or CPU figure. */
  meaning: string;
}

/** A snapshot is trusted for this many looks. */
const TTL_LOOKS = 3;

const byUrgency = (stateOf: (pane: Pane) => AgentState) => (a: Pane, b: Pane) =>
  AGENT_STATES.indexOf(stateOf(a)) - AGENT_STATES.indexOf(stateOf(b)) ||
  Number(b.id.slice(1)) - Number(a.id.slice(1));

export class PublishedState {
  readonly revision: number;
  /** Most urgent first. Their states are cueloop's own, in any dialect. */
  readonly panes: readonly Pane[];
  readonly warnings: readonly string[];
  readonly #observation: Observation;
  readonly #dialect: Dialect;

  constructor(observation: Observation, dialect: Dialect, revision = 0) {
    this.revision = revision;
    this.panes = observation.panes.toSorted(byUrgency(({ state }) => state));
    this.warnings = observation.warnings;
    this.#observation = observation;
    this.#dialect = dialect;
  }

  /** `ref` is `12`, `%12`, `tmux:%12` or a URI. */
  pane(ref: string): Pane | undefined {
    const id = parsePaneId(ref);
    return this.panes.find((pane) => pane.id === id);
  }

  list(now = Date.now()): PaneList {
    const dialect = this.#dialect;
    const panes = this.panes.toSorted(byUrgency((pane) => publishedState(pane, dialect)));
    const items = panes.map((pane) => listItem(pane, dialect));
    return { ok: true, type: "list", ...this.#envelope(listUri(dialect), now), items };
  }

  detail(ref: string, now = Date.now()): PaneDetail | PaneError {
    const id = parsePaneId(ref);
    if (!id)
      return refusal("invalid-id", `“${printableLine(ref)}” is no pane id. Write 12, %12 or the pane's URI.`);
    const pane = this.pane(id);
    if (!pane) return refusal("not-found", `No agent is known in pane ${id}.`);
    const lastSeenAt =
      pane.state === "gone" ? pane.lastSeenAt : new Date(this.#observation.observedAt).toISOString();
    const item = detailItem({ ...pane, lastSeenAt }, this.#dialect, now);
    return { ok: true, type: "detail", ...this.#envelope(paneUri(pane, this.#dialect), now), item };
  }

  read(uri: string, now = Date.now()): PaneList | PaneDetail | PaneError {
    if (isPaneListUri(uri)) return this.list(now);
    if (uri.includes("://") && parsePaneId(uri)) return this.detail(uri, now);
    return refusal("not-found", `There is no resource “${printableLine(uri)}”. The list gives every URI.`);
  }

  /** The list, and then each Pane. */
  resources(now = Date.now()): Resource[] {
    const bytes = (reply: object) => Buffer.byteLength(JSON.stringify(reply));
    const list = this.list(now);
    return [
      { uri: list.resource, bytes: bytes(list), lastModified: list.observed_at, meaning: listMeaning(this) },
      ...this.panes.map((pane) => {
        const { id, agent, workspaceLabel } = pane;
        return {
          uri: paneUri(pane, this.#dialect),
          pane: { id, agent, workspaceLabel, state: publishedState(pane, this.#dialect) },
          bytes: bytes(this.detail(id, now)),
          lastModified: pane.lastChangedAt,
          meaning: paneMeaning(pane),
        };
      }),
    ];
  }

  #envelope(resource: string, now: number) {
    const { observedAt, failed = false } = this.#observation;
    const ttl = TTL_LOOKS * this.#dialect.refreshMs;
    const stale = failed || now - observedAt > ttl;
    const observed = new Date(observedAt).toISOString();
    // For readers that know only ilmari's fields.
    const warnings = [
      ...this.warnings,
      ...(stale ? [`This state is stale: it was seen at ${observed}.`] : []),
    ];
    return {
      schema_version: 1,
      revision: this.revision,
      resource,
      observed_at: observed,
      ttl_ms: ttl,
      stale,
      warnings,
    } as const;
  }
}

export class PublishedStateHandle {
  readonly #dialect: Dialect;
  readonly #listeners = new Set<(change: Change) => void>();
  #current: PublishedState;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
    this.#current = new PublishedState({ panes: [], warnings: [], observedAt: Date.now() }, dialect);
  }

  get current(): PublishedState {
    return this.#current;
  }

  /** The listener is called after each `publish` that changed something. Returns the way to stop. */
  subscribe(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** The revision moves with the first look and with each change of meaning, never with a clock or a CPU figure. */
  publish(observation: Observation): Change {
    const before = this.#current;
    const change = compare(before, observation, this.#dialect);
    const moves = change.changedUris.length > 0 || before.revision === 0;
    this.#current = new PublishedState(observation, this.#dialect, before.revision + Number(moves));
    if (change.changedUris.length === 0 && change.changedIds.length === 0) return change;
    for (const listener of this.#listeners) {
      try {
        listener(change);
      } catch (error) {
        // One listener's bug must not silence the others, or end the watching.
        process.emitWarning(`A pane listener threw: ${errorMessage(error)}`);
      }
    }
    return change;
  }
}

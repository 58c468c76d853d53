/** One work tree that cueloop records. It joins the snapshots and the agents' turns into changes with authors. */
import path from "node:path";
import {
  attribute,
  type Blobs,
  type Change,
  isSelected,
  overlaps,
  planRedo,
  planUndo,
  type RevertPlan,
  type Selection,
  spanOf,
  type Turn,
  undoneTurns,
  versionIds,
  whoWrote,
} from "@cueloop/authorship/internal";
import { Snapshots } from "@cueloop/git/internal";
import { CueloopError } from "@cueloop/schema";
import { decodeBytes, encodeBytes } from "@cueloop/schema/internal";
import { openStore, type Store } from "@cueloop/store";
import { sha256 } from "@cueloop/store/internal";
import { agentInWords } from "../agents/names.ts";
import { leftOutError } from "../undo/conflict.ts";
import { assertSnapshotsAreOn, snapshotSettings } from "./settings.ts";
import { SnapshotTaker } from "./snapshot-taker.ts";
import type { SnapshotEntry, WriteEntry } from "./timeline-entries.ts";
import { filesOf, Timeline } from "./timeline.ts";
import { TreeAgents } from "./tree-agents.ts";

export interface TreeOptions {
  root: string;
  /** The tree's own folder in cueloop's home. */
  folder: string;
  home: string;
  screenOf: (agentId: string) => string | undefined;
  /** Returns undefined for an agent that is no longer listed. */
  nameOf: (agentId: string) => string | undefined;
  beforeSnapshot: () => void;
  onFirstWrite: () => void;
  /** Is called when the timeline has grown. */
  onChange: () => void;
  onFailure: (error: unknown) => void;
}

export interface TurnPlan extends Omit<RevertPlan, "turn"> {
  turn: Pick<Turn, "n" | "prompt">;
  /** The files that the turn changed and that no snapshot holds. */
  leftOut: string[];
}

export class TrackedTree {
  readonly root: string;
  readonly folder: string;
  readonly snapshots: Snapshots;
  readonly timeline: Timeline;
  readonly agents: TreeAgents;
  readonly taker: SnapshotTaker;
  readonly blobs: Blobs;
  readonly #store: Store;
  readonly #listedNameOf: TreeOptions["nameOf"];
  readonly #onFailure: TreeOptions["onFailure"];
  /** The authors of each snapshot's changes. They are worked out again only when the turns around that snapshot have changed. */
  #attributed = new WeakMap<SnapshotEntry, { evidence: string; changes: Change[] }>();

  constructor({
    root,
    folder,
    home,
    screenOf,
    nameOf,
    beforeSnapshot,
    onFirstWrite,
    onChange,
    onFailure,
  }: TreeOptions) {
    this.root = root;
    this.folder = folder;
    this.#listedNameOf = nameOf;
    this.#onFailure = onFailure;
    this.#store = openStore(path.join(folder, "timeline"));
    try {
      this.timeline = new Timeline(this.#store);
    } catch (error) {
      this.#store.close();
      throw error;
    }
    const { timeline } = this;
    timeline.onAdd = onChange;
    const snapshots = new Snapshots(root, path.join(folder, "files"), snapshotSettings());
    const onRestart = () => this.#noteExpired(timeline.last.step, () => true);
    this.snapshots = snapshots;
    this.agents = new TreeAgents({ root, home, timeline, screenOf });
    this.taker = new SnapshotTaker({
      root,
      snapshots,
      timeline,
      beforeSnapshot,
      onRestart,
      onFirstWrite,
      onFailure,
    });
    this.blobs = {
      read: async (ids) =>
        new Map(Array.from(await snapshots.read(ids), ([id, bytes]) => [id, decodeBytes(bytes)])),
      put: async (text) => (await snapshots.put([Buffer.from(encodeBytes(text))]))[0] ?? "",
      sha256: (text) => sha256(encodeBytes(text)),
    };
  }

  /** Runs `work` on a timeline that is up to date, and holds back other snapshots until it is done. */
  async withCurrent<T>(work: () => Promise<T>): Promise<T> {
    if (snapshotSettings().enabled) await this.agents.awaitUndecidedRecords().catch(this.#onFailure);
    return this.taker.alone(async () => {
      if (!snapshotSettings().enabled) return work();
      await this.taker.takeNow();
      for (const [id, { entry }] of this.timeline.agents) {
        if (!entry.hasLeft) await this.agents.readRecord(id).catch(this.#onFailure);
      }
      const { step } = this.timeline.last;
      const result = await work();
      // The next snapshot has to start from what cueloop wrote, even if somebody puts the old text back at once.
      if (this.timeline.last.step !== step) await this.taker.takeNow().catch(this.#onFailure);
      return result;
    });
  }

  /** The record is read after the snapshot, because only the edits of files that a snapshot holds are kept. */
  async noteTurnEnd(agentId: string): Promise<void> {
    if (!snapshotSettings().enabled) return;
    await this.taker.take();
    await this.agents.readRecord(agentId);
  }

  /** Returns every change that the timeline holds, oldest first. */
  async changes(): Promise<Change[]> {
    const turns = this.#allTurns().map((turn) => ({ turn, hash: sha256(JSON.stringify(turn)) }));
    const changes: Change[][] = [];
    const earlierWrites = new Map<string, number>();
    for (const entry of this.timeline.steps) {
      if (entry.type === "write") {
        const { step, kind: type, agentId, turn, reverts } = entry;
        changes.push(
          entry.files.map((file) => ({ ...file, step, author: { type, agentId, turn, reverts } })),
        );
        continue;
      }
      const from = entry.changes.reduce((time, { changedAt }) => Math.min(time, changedAt), entry.from);
      const around = turns.filter(({ turn }) => overlaps(spanOf(turn), [from, entry.at]));
      const evidence = around.map(({ hash }) => hash).join();
      let known = this.#attributed.get(entry);
      if (known?.evidence !== evidence) {
        const candidates = around.map(({ turn }) => turn);
        known = { evidence, changes: await attribute({ ...entry, earlierWrites }, candidates, this.blobs) };
        this.#attributed.set(entry, known);
      }
      changes.push(known.changes);
      for (const { path, changedAt } of entry.changes) earlierWrites.set(path, changedAt);
    }
    return changes.flat();
  }

  /** Returns a function that gives the files which the selected turns may have changed and which no snapshot holds. */
  leftOutFinder(): (selection: Selection) => string[] {
    const turns = this.#allTurns();
    const leftOut = this.timeline.steps.flatMap((entry) =>
      (entry.type === "snapshot" ? entry.leftOut : []).map(({ path, changedAt }) => ({
        path,
        step: entry.step,
        author: whoWrote(turns, path, [changedAt, changedAt]),
      })),
    );
    return (selection) =>
      [...new Set(leftOut.filter((file) => isSelected(file, selection)).map(({ path }) => path))].sort();
  }

  /** Whether the turn began before the snapshots that are kept, so that they may lack some of its work. */
  isBeforeSnapshots({ agentId, startedAt }: Turn): boolean {
    const firstSeenAt = this.timeline.agents.get(agentId)?.entry.firstSeen.at ?? 0;
    return startedAt < Math.max(firstSeenAt, this.timeline.startedAt);
  }

  /** Names an agent in a message, also after it has left. */
  nameOf(agentId: string): string {
    const entry = this.timeline.agents.get(agentId)?.entry;
    return this.#listedNameOf(agentId) ?? (entry ? agentInWords(entry) : agentId);
  }

  /** Throws when the agent has had no such turn. */
  turnOf(agentId: string, wanted: number | "last"): Turn {
    const turns = this.agents.turnsOf(agentId);
    const turn = wanted === "last" ? turns.at(-1) : turns[wanted - 1];
    if (turn) return turn;
    const had = turns.length === 0 ? "no turn yet" : `no turn ${wanted}. Its last is turn ${turns.length}`;
    throw new CueloopError("not_found", `${this.nameOf(agentId)} has had ${had}.`, {
      hint: `To list its turns, run: cueloop agents turns ${agentId}`,
    });
  }

  async planUndo(agentId: string, request: { turn?: number; withShared?: boolean }): Promise<TurnPlan> {
    assertSnapshotsAreOn();
    const turns =
      request.turn === undefined ? this.agents.turnsOf(agentId) : [this.turnOf(agentId, request.turn)];
    const changes = await this.changes();
    const plan = await planUndo(changes, { ...request, agentId }, this.blobs);
    const leftOut = this.leftOutFinder();
    const undone = undoneTurns(changes, agentId);
    // A turn whose files are all left out has changed something, so an earlier turn must not be undone in its place.
    const unrecorded = turns.findLast(
      ({ n }) => n > (plan?.turn ?? 0) && !undone.has(n) && leftOut({ agentId, turn: n }).length > 0,
    );
    if (unrecorded) throw leftOutError(unrecorded, leftOut({ agentId, turn: unrecorded.n }), plan?.turn);
    if (plan) return this.#withTurn(agentId, plan, leftOut({ agentId, turn: plan.turn }));
    const name = this.nameOf(agentId);
    const what = request.turn === undefined ? name : `Turn ${request.turn} of ${name}`;
    throw new CueloopError(
      "invalid_state",
      `${what} has no recorded changes that are still in the work tree.`,
      {
        hint: `To see what each turn changed, run: cueloop agents turns ${agentId}`,
      },
    );
  }

  async planRedo(agentId: string): Promise<TurnPlan> {
    assertSnapshotsAreOn();
    const plan = await planRedo(await this.changes(), agentId, this.blobs);
    if (plan) return this.#withTurn(agentId, plan, []);
    throw new CueloopError("invalid_state", `No turn of ${this.nameOf(agentId)} has been undone.`, {
      hint: "cueloop redo puts back what cueloop undo took back.",
    });
  }

  /** Call this within `withCurrent`, once the files are written. */
  recordWrite(write: Omit<WriteEntry, "type" | "step" | "at">): void {
    try {
      this.timeline.add({ ...write, type: "write", step: this.timeline.last.step + 1, at: Date.now() });
    } catch (error) {
      // The files are about to be put back, so the next daemon must not find the entry.
      this.timeline.rewrite(this.root);
      throw error;
    }
  }

  /** Removes the steps up to and including this one, and the files' versions that only they needed. */
  removeUpTo(last: { step: number; at: number }): Promise<void> {
    return this.taker.alone(async () => {
      const removed = (await this.changes()).filter(({ step }) => step <= last.step);
      this.#noteExpired(last.step, (selection) => removed.some((change) => isSelected(change, selection)));
      this.timeline.removeUpTo(this.root, last);
      this.#attributed = new WeakMap();
      const files = this.timeline.steps.flatMap((step) => [
        ...filesOf(step),
        ...(step.type === "snapshot" ? step.gitOperations.flatMap((operation) => operation.files) : []),
      ]);
      await this.snapshots.keepOnly(new Set(versionIds(files)));
    });
  }

  close(): void {
    this.taker.close();
    this.#store.close();
  }

  /** Marks the agents that are about to lose changes which nobody has approved. */
  #noteExpired(step: number, losesChanges: (selection: Selection) => boolean): void {
    const [first] = this.timeline.steps.filter((entry) => entry.type === "snapshot");
    for (const [agentId, { entry, approvals }] of this.timeline.agents) {
      if (!first || !losesChanges({ agentId, approvals })) continue;
      const head = approvals.length > 0 ? first.head : entry.firstSeen.head;
      this.timeline.add({ ...entry, expired: { step, head } });
    }
  }

  #allTurns(): Turn[] {
    return [...this.timeline.agents.keys()].flatMap((id) => this.agents.turnsOf(id));
  }

  #withTurn(agentId: string, plan: RevertPlan, leftOut: string[]): TurnPlan {
    const { n, prompt } = this.turnOf(agentId, plan.turn);
    return { ...plan, turn: { n, prompt }, leftOut };
  }
}

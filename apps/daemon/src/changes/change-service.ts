/**
 * Records the work tree of every agent, at each turn and after each save, so that its own changes can be reviewed and
 * taken back. A failure here is logged, and never holds an agent up.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { CueloopError, errorCode, errorMessage, printableLine, type SendOutcome } from "@cueloop/schema";
import { hasLeft } from "@cueloop/schema/internal";
import { isWorking } from "../agents/events.ts";
import type { CallerPlace } from "../agents/host.ts";
import { agentInWords } from "../agents/names.ts";
import type { AgentRegistry } from "../agents/registry.ts";
import type { Clock } from "../clock.ts";
import type { Call, Handlers } from "../handler.ts";
import type { Log } from "../log.ts";
import { AgentPlaces } from "./agent-places.ts";
import { restingLooks } from "./resting-looks.ts";
import { snapshotSettings } from "./settings.ts";
import { LimitsTimer } from "./snapshot-limits.ts";
import type { VerdictEntry } from "./timeline-entries.ts";
import type { TrackedTree } from "./tracked-tree.ts";
import { Trees } from "./trees.ts";

/** A prompt waits for a snapshot for this long at most, and not at all if the last one took longer or failed. */
const PROMPT_WAIT_MS = 500;

const briefly = <T>(work: Promise<T>) =>
  Promise.race([work, sleep(PROMPT_WAIT_MS, undefined, { ref: false })]);

interface Parts {
  agents: AgentRegistry;
  getAgent: Handlers["agent.get"];
  home: string;
  clock: Clock;
  log: Log;
}

export interface FoundAgent {
  agentId: string;
  name: string;
  isInTurn: boolean;
  tree: TrackedTree;
}

export class ChangeService {
  readonly #parts: Parts;
  readonly #trees: Trees;
  readonly #places: AgentPlaces;
  readonly #limits: LimitsTimer;
  #lastFailure = "";
  /** The writer replaces this, so that no snapshot takes a write that was cut short for somebody's work. */
  beforeSnapshot: (root: string) => void = () => {};
  /** The inbox replaces this, to hear of each snapshot, turn, write and verdict that is stored. */
  onTreeChange: (root: string) => void = () => {};

  constructor(parts: Parts) {
    const { agents, home, clock } = parts;
    const onFailure = (error: unknown) => this.#report(error);
    const lookAfterWrite = restingLooks(async (id) => {
      await this.#listed(id)?.host.look?.(id);
      await this.#places.settled(id);
    }, onFailure);
    this.#parts = parts;
    this.#trees = new Trees(home, (root) => ({
      home,
      screenOf: (id) => this.#listed(id)?.host.screen?.(id),
      nameOf: (id) => this.#nameOf(id),
      beforeSnapshot: () => {
        this.#limits.checkSoon();
        this.beforeSnapshot(root);
      },
      onFirstWrite: () => lookAfterWrite(this.#trees.at(root)),
      onChange: () => this.onTreeChange(root),
      onFailure,
    }));
    this.#places = new AgentPlaces(this.#trees, onFailure);
    this.#limits = new LimitsTimer(this.#trees, clock, onFailure);
    agents.subscribe(({ type, agent }) => this.#places.enqueue({ type, agent, at: Date.now() }));
    agents.aroundPrompt = (id, text, send) => this.#aroundPrompt(id, text, send);
  }

  /** Finds an agent as `agent.get` does. One that has left is also found, by its id or its conversation's. */
  async findAgent(word: string, place: CallerPlace, call: Call): Promise<FoundAgent> {
    const agentId = await Promise.resolve(
      this.#parts.getAgent({ agent: word, tmuxSocket: place.tmuxSocket }, call),
    ).then(
      ({ id }) => id,
      (error: unknown) => {
        const earlier = errorCode(error) === "not_found" ? this.#trees.findAgent(word) : undefined;
        if (earlier) return earlier.agentId;
        throw error;
      },
    );
    const followed = await this.#follow(agentId);
    const listed = this.#listed(agentId);
    const isLive = listed !== undefined && !hasLeft(listed);
    const tree =
      followed ??
      (isLive ? undefined : this.#trees.findAgent(agentId)?.tree) ??
      (await this.#places.treeAround(listed?.cwd ?? ""));
    if (!tree) {
      const folder = printableLine(listed?.cwd || "an unknown folder");
      throw new CueloopError(
        "not_a_repository",
        `${this.#nameOf(agentId) ?? "That agent"} works in ${folder}, which is not in a git repository.`,
        {
          hint: "cueloop records only git work trees and jj workspaces. Run git init there, and it records the turns that follow.",
        },
      );
    }
    await this.#places.markLeftAgents(tree);
    const name = tree.nameOf(agentId);
    return { agentId, name, isInTurn: isLive && isWorking(listed), tree };
  }

  /** Returns the tree at this root, once the events that have come so far are in its timeline. */
  async treeAt(root: string): Promise<TrackedTree> {
    await this.#places.settled();
    return this.#trees.at(root);
  }

  /** Resolves to the tree that a live agent is being recorded in, once its events so far are in the timeline. */
  async treeOf(agentId: string): Promise<TrackedTree | undefined> {
    await this.#places.settled(agentId);
    return this.#places.treeOf(agentId);
  }

  hasWrite(root: string, id: string): boolean {
    return this.#trees.at(root).timeline.writeWithId(id) !== undefined;
  }

  /** Marks what a review showed as approved, or as no longer approved. */
  noteVerdict(root: string, verdict: Omit<VerdictEntry, "type">): void {
    try {
      const { timeline } = this.#trees.at(root);
      const approvals = timeline.agents.get(verdict.agentId)?.approvals;
      const isNews =
        approvals && approvals.some(({ round }) => round === verdict.round) !== verdict.isApproved;
      if (isNews) timeline.add({ ...verdict, type: "verdict" });
    } catch (error) {
      this.#report(error);
    }
  }

  /** Takes a snapshot before cueloop types a prompt, so that what was written until then is not taken for the agent's. */
  async #aroundPrompt(agentId: string, text: string, send: () => Promise<SendOutcome>): Promise<SendOutcome> {
    const tree = this.#places.treeOf(agentId) ?? (await briefly(this.#follow(agentId)));
    if (tree) await this.#snapshotBriefly(tree);
    tree?.agents.noteTyped(agentId, { text, at: Date.now() });
    const outcome = await send();
    if (outcome.type === "refused") tree?.agents.noteTyped(agentId, undefined);
    return outcome;
  }

  /** Takes a snapshot before a Turn of `cueloop run`, whose agent may not have started yet. */
  async beforeRun(cwd: string): Promise<void> {
    try {
      const tree = snapshotSettings().enabled ? await this.#places.treeAround(cwd) : undefined;
      if (!tree) return;
      await this.#snapshotBriefly(tree);
      this.#places.expectAgent(tree);
    } catch (error) {
      this.#report(error);
    }
  }

  close(): void {
    this.#limits.close();
    this.#trees.close();
  }

  async #snapshotBriefly({ taker }: TrackedTree): Promise<void> {
    if (taker.watch?.isUnchanged) return;
    const taken = taker.take().catch((error: unknown) => this.#report(error));
    if (taker.latestMs <= PROMPT_WAIT_MS) await briefly(taken);
  }

  /** Resolves once the agent's events are handled. It is taken up if its folder has become a repository meanwhile. */
  async #follow(agentId: string): Promise<TrackedTree | undefined> {
    await this.#places.settled(agentId);
    const agent = this.#listed(agentId);
    if (agent && !hasLeft(agent) && !this.#places.treeOf(agentId)) {
      this.#places.enqueue({ type: "appeared", agent, at: Date.now() });
      await this.#places.settled(agentId);
    }
    return this.#places.treeOf(agentId);
  }

  #listed(id: string) {
    return this.#parts.agents.list().find((agent) => agent.id === id);
  }

  #nameOf(id: string): string | undefined {
    const agent = this.#listed(id);
    return agent && agentInWords(agent);
  }

  /** A failure that goes on, such as a full disk, is logged once. */
  #report(error: unknown): void {
    const message = errorMessage(error);
    if (errorCode(error) === "stopping" || message === this.#lastFailure) return;
    this.#lastFailure = message;
    this.#parts.log(`cannot record a work tree: ${message}`);
  }
}

/** Passes callers' Turns to the pool. Settings are read with each caller's environment, never with the daemon's. */
import { refused } from "@cueloop/agent-terminal/internal";
import { TurnLog } from "@cueloop/driver";
import { DrivenAgent, planTurn, loadTurnSettings, loadValidator } from "@cueloop/driver/internal";
import type { AnyResult } from "@cueloop/protocol";
import {
  type Conversation,
  CueloopError,
  printableLine,
  type SendOutcome,
  type TurnRequest,
} from "@cueloop/schema";
import type { Call, Caller } from "../handler.ts";
import type { Log } from "../log.ts";
import { stoppingError } from "../stopping.ts";
import { systemClock } from "../clock.ts";
import { Job } from "./job.ts";
import { type LiveConversation, outcomeOfTyping } from "./live-conversation.ts";
import { Pool } from "./pool.ts";
import type { Slot } from "./slot.ts";
import { Viewer } from "./viewer.ts";

export interface TurnServiceOptions {
  /** Where Turns are logged. */
  folder: string;
  log: Log;
  /** Called when what `list` gives may have changed. */
  onChange(): void;
}

const LIST_HINT = "See the conversations with: cueloop run list --all";

/** Each keeps its caller's environment in memory. */
const MAX_RESUMABLE = 200;

export class TurnService {
  readonly #turns: TurnLog;
  readonly #pool: Pool;
  readonly #jobs = new Map<string, { job: Job; requestKey: string | undefined; forget(): void }>();
  readonly #viewers = new WeakMap<Caller, Viewer>();
  /** The request behind each launch, from which a later Turn can be made for the same process. */
  readonly #requests = new WeakMap<Slot["launch"], TurnRequest>();
  /** The same by conversation, oldest first, so that feedback can resume one whose process has moved on. */
  readonly #resumable = new Map<string, TurnRequest>();
  #closed = false;

  constructor(options: TurnServiceOptions) {
    const { folder, log } = options;
    this.#turns = new TurnLog(folder, log);
    this.#pool = new Pool({
      startAgent: (plan) => DrivenAgent.start(plan),
      clock: systemClock,
      turnLog: this.#turns,
      log,
      onChange: () => {
        this.#noteConversations();
        options.onChange();
      },
    });
  }

  get hasWork(): boolean {
    return this.#pool.hasWork;
  }

  async start(request: TurnRequest, { caller, requestKey }: Call): Promise<AnyResult<"turn.start">> {
    if (request.jsonSchema) await loadValidator(request.jsonSchema);
    if (this.#closed) throw stoppingError();
    const repeated = requestKey && [...this.#jobs.values()].find((known) => known.requestKey === requestKey);
    if (repeated) return { turnId: repeated.job.id, warnings: [] };

    const { job, warnings } = this.#submit(request);
    const forget = () => {
      job.cancel("cancelled");
      this.#jobs.delete(job.id);
      caller.left.removeEventListener("abort", forget);
    };
    this.#jobs.set(job.id, { job, requestKey, forget });
    caller.left.addEventListener("abort", forget);
    if (caller.left.aborted) forget();
    return { turnId: job.id, warnings };
  }

  async read(turnId: string): Promise<AnyResult<"turn.read">> {
    const known = this.#known(turnId);
    let isOver = true;
    try {
      const news = await known.job.read();
      isOver = news.result !== undefined;
      return news;
    } finally {
      if (isOver) known.forget();
    }
  }

  cancel(turnId: string): object {
    this.#jobs.get(turnId)?.job.cancel("cancelled");
    return {};
  }

  list(inactive: number): Conversation[] {
    const live = this.#pool.slots.filter((slot) => !slot.isEnding).map((slot) => slot.describe());
    const ended = inactive > 0 ? this.#turns.recent(inactive) : [];
    return [...live, ...ended.filter(({ id }) => !live.some((one) => one.id === id))];
  }

  live(): LiveConversation[] {
    return this.#pool.slots
      .filter((slot) => !slot.isEnding)
      .map((slot) => ({
        handle: slot.handle,
        conversation: slot.describe(),
        isBusy: slot.agent?.isAttached === true && slot.agent.state === "running",
        reading: () => slot.agent?.reading,
        screen: () => slot.agent?.screen ?? "",
        snapshot: () => slot.agent?.snapshot(),
      }));
  }

  canResume(conversationId: string): boolean {
    return this.#resumable.has(conversationId);
  }

  /** Starts a Turn that belongs to no connection, with the agent, folder and environment that the conversation has had. */
  async send(conversationId: string, prompt: string): Promise<SendOutcome> {
    if (this.#closed) throw stoppingError();
    const first = this.#resumable.get(conversationId);
    if (!first) return refused("gone");
    return outcomeOfTyping(this.#submit({ ...first, prompt, resume: conversationId }).job);
  }

  async stop(name: string): Promise<AnyResult<"turn.stop">> {
    const slot = this.#find(name);
    if (!slot) return { id: this.#ended(name).id, stopped: false };
    const { id } = slot;
    this.#resumable.delete(id);
    await this.#pool.stop(slot);
    return { id, stopped: true };
  }

  attach(caller: Caller, name: string, size: { cols: number; rows: number }): AnyResult<"turn.attach"> {
    const slot = this.#find(name);
    if (!slot?.agent || slot.isEnding || slot.state.type === "resetting") {
      const id = slot?.id ?? this.#ended(name).id;
      throw new CueloopError("invalid_state", `The conversation ${id} has no terminal open.`, {
        hint: `Go on with it by: cueloop run --resume ${id} PROMPT`,
      });
    }
    slot.keepForPerson();
    this.#viewers.get(caller)?.leave();
    const viewer = new Viewer(slot.agent, size);
    this.#viewers.set(caller, viewer);
    caller.left.addEventListener("abort", () => viewer.leave());
    if (caller.left.aborted) viewer.leave();
    return { id: slot.id };
  }

  viewerOf(caller: Caller): Viewer {
    const viewer = this.#viewers.get(caller);
    if (viewer) return viewer;
    throw new CueloopError("invalid_state", "This connection is at no terminal.", {
      hint: "Call turn.attach first.",
    });
  }

  close(): void {
    this.#closed = true;
    this.#pool.close();
  }

  #submit(request: TurnRequest): { job: Job; warnings: string[] } {
    const { limits, profiles, warnings } = loadTurnSettings(request);
    const plan = planTurn(request, { profiles, log: this.#turns });
    const job = new Job(plan, limits, systemClock, request.timeoutMs);
    this.#requests.set(job.plan.launch, request);
    try {
      this.#pool.submit(job);
    } catch (error) {
      job.fail(error);
      throw error;
    }
    return { job, warnings: plan.warning ? [...warnings, plan.warning] : warnings };
  }

  #noteConversations(): void {
    for (const { id, launch, isEnding } of this.#pool.slots) {
      const first = this.#requests.get(launch);
      if (!first || isEnding) continue;
      const { cwd, env, bin, args, model } = first;
      this.#resumable.delete(id);
      this.#resumable.set(id, { prompt: "", cwd, env, bin, args, model, agent: launch.kind });
    }
    for (const id of [...this.#resumable.keys()].slice(0, -MAX_RESUMABLE)) this.#resumable.delete(id);
  }

  #known(turnId: string) {
    const known = this.#jobs.get(turnId);
    if (known) return known;
    throw new CueloopError("not_found", `There is no turn ${shown(turnId)}.`, {
      hint: "A turn is forgotten once its result is read, or its connection closes.",
    });
  }

  #find(name: string): Slot | undefined {
    const { slots } = this.#pool;
    const exact = slots.find(({ names }) => names.includes(name));
    const near = slots.filter(({ names }) => name !== "" && names.some((one) => one.startsWith(name)));
    if (exact || near.length <= 1) return exact ?? near[0];
    throw new CueloopError("invalid_params", `${near.length} conversations start with ${shown(name)}.`, {
      hint: "Give more of the id.",
    });
  }

  #ended(id: string): Conversation {
    const found = this.#turns.find(id);
    if (found) return found;
    throw new CueloopError("unknown_conversation", `There is no conversation ${shown(id)}.`, {
      hint: LIST_HINT,
    });
  }
}

const shown = (id: string) => printableLine(id.slice(0, 128));

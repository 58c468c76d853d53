/** One place in the pool: an agent process, through its Turns and what has to be done between them. */
import { randomBytes } from "node:crypto";
import { runAfter } from "@cueloop/config/internal";
import type { RunLimits } from "@cueloop/config/settings";
import { TurnLog } from "@cueloop/driver";
import { DrivenAgent, failedTurn, type TurnPlan } from "@cueloop/driver/internal";
import type { Conversation, TurnEvent, TurnResult } from "@cueloop/schema";
import { type Log, stackOf } from "../log.ts";
import type { Job } from "./job.ts";

/** `following` is a Turn whose caller left at a dialog. `tidying` is the interrupt or the reset after a Turn. */
export type Phase = "turn" | "following" | "tidying" | "free" | "closing" | "closed";

export interface SlotHost {
  turns: TurnLog;
  log: Log;
  onChange(): void;
  /** For a Turn whose process died at its start. True if the Turn is queued again. */
  retry(job: Job, slot: Slot): boolean;
}

/** The reset would compete with the caller, who is still taking the result and exiting. */
const RESET_DELAY_MS = 15;

export class Slot {
  readonly launch: TurnPlan["launch"];
  phase: Phase = "turn";
  /** The conversation that it holds. Nothing while it is blank, or the agent has not said. */
  conversation: string | undefined;
  /** It is, or is being made, ready for a fresh Turn. */
  isSpare = false;
  /** The Turn that it is running. */
  job: Job | undefined;
  agent: DrivenAgent | undefined;
  usedAt = performance.now();
  readonly closed: Promise<void>;
  readonly #handle = `run_${randomBytes(4).toString("hex")}`;
  readonly #host: SlotHost;
  readonly #closing = new AbortController();
  #onClosed = () => {};
  #cancelReaping = () => {};
  #title = "";
  #updatedAt = new Date();

  constructor(launch: TurnPlan["launch"], host: SlotHost) {
    [this.launch, this.#host] = [launch, host];
    this.closed = new Promise((resolve) => (this.#onClosed = resolve));
  }

  get id(): string {
    return this.conversation ?? this.#handle;
  }

  /** The name that it was given at a dialog stays good once it has a conversation. */
  get names(): string[] {
    return [this.id, this.#handle];
  }

  get isEnding(): boolean {
    return this.phase === "closing" || this.phase === "closed";
  }

  /** What it waits for a person to answer, outside a Turn. */
  get question(): string | undefined {
    return this.phase === "following" || this.phase === "free" ? this.agent?.question : undefined;
  }

  describe(): Conversation {
    const { question, launch } = this;
    const resting = this.isSpare ? "spare" : "idle";
    const active = this.phase === "turn" || (this.phase === "following" && !this.isSpare);
    return {
      id: this.id,
      agent: launch.kind,
      cwd: launch.cwd,
      state: question ? "waiting" : active ? "active" : resting,
      pid: this.agent?.pid ?? null,
      title: this.#title,
      question,
      updatedAt: this.#updatedAt.toISOString(),
    };
  }

  /** The answer to a Turn that cannot be typed, because of a dialog that was there before it. */
  refusal(question: string): TurnResult {
    return this.#pointAtDialog(failedTurn("needs-input", { message: question }), false);
  }

  run(job: Job): void {
    [this.job, this.isSpare, this.conversation] = [job, false, job.plan.conversation.id];
    this.#title = TurnLog.titleOf(job.plan.prompt.source);
    this.#enter("turn");
    this.#serve(job).catch((error: unknown) => {
      job.fail(error);
      if (this.agent) this.#host.log(stackOf(error));
      this.job = undefined;
      this.close();
    });
  }

  close(): void {
    this.job?.cancel("stopped");
    this.#closing.abort("stopped");
    this.#enter("closing");
    if (this.agent) void this.agent.close();
    else if (!this.job) this.#enter("closed");
  }

  async #serve(job: Job): Promise<void> {
    const { plan, limits } = job;
    const { turns } = this.#host;
    // A dialog before the prompt leaves the conversation as it was opened, and a fresh one blank.
    let wasSent = false;
    const onEvent = (event: TurnEvent) => {
      wasSent ||= event.type === "phase" && event.phase === "working";
      if (event.type === "session") {
        this.conversation = event.sessionId;
        turns.begin(event, plan.prompt.source);
        this.#host.onChange();
      }
      job.emit(event);
    };
    const options = { onEvent, readyMs: limits.ready_timeout, stallMs: limits.stall_timeout };
    const isCold = !this.agent;
    const agent = this.agent ?? (await this.#start(job));
    const result = await agent.turn(plan, { ...options, signal: job.signal });
    const waits = result.completionReason === "needs-input";
    this.job = undefined;
    const diedAtStart = isCold && !wasSent && result.completionReason === "exited";
    if (diedAtStart && this.#host.retry(job, this)) return this.close();
    turns.end(result);
    job.finish(waits ? this.#pointAtDialog(result, wasSent) : result);
    void turns.prune(limits.log_keep);

    const isFresh = plan.conversation.type === "fresh" && plan.conversation.id === undefined;
    if (waits) {
      this.isSpare = isFresh && !wasSent;
      this.#enter("following", limits);
      const last = await agent.follow(() => this.#enter("following", limits), {
        ...options,
        signal: this.#closing.signal,
      });
      if (!last) return this.#enter("free", limits);
      turns.end(last);
    }
    await this.#tidy(agent, isFresh && !waits && !agent.isAttached, limits);
  }

  async #start(job: Job): Promise<DrivenAgent> {
    job.emit({ type: "phase", phase: "starting" });
    const agent = (this.agent = await DrivenAgent.start(job.plan));
    void agent.exited.then(() => this.#enter("closed"));
    if (this.isEnding) void agent.close();
    return agent;
  }

  async #tidy(agent: DrivenAgent, resets: boolean, limits: RunLimits): Promise<void> {
    this.isSpare = resets;
    this.#enter("tidying");
    if (resets) await new Promise((resolve) => setTimeout(resolve, RESET_DELAY_MS));
    // A person who is still at the terminal decides for themselves when it stops.
    if (!agent.isAttached && !(await agent.settle())) return this.close();
    if (resets) {
      if (!(await agent.reset())) {
        if (!this.isEnding)
          this.#host.log(
            `${this.launch.label} was ended, not reset, after ${this.id}. That is usual after a slash command or an attach. Its screen:\n${agent.screen}`,
          );
        return this.close();
      }
      [this.conversation, this.#title] = [undefined, ""];
    }
    this.#enter("free", limits);
  }

  #pointAtDialog(result: TurnResult, wasSent: boolean): TurnResult {
    const then = wasSent
      ? `Then go on with --resume ${this.id}.`
      : "The prompt was not sent, so run it again then.";
    const hint = `Answer it with: cueloop run attach ${this.id}\n${then}`;
    const sessionId = result.sessionId ?? this.id;
    return { ...result, sessionId, diagnostics: { message: "", ...result.diagnostics, hint } };
  }

  /** With `limits`, it is ended once it has been left in this phase for too long. */
  #enter(phase: Phase, limits?: RunLimits): void {
    if (this.phase === "closed" || (this.phase === "closing" && phase !== "closed")) return;
    [this.phase, this.usedAt, this.#updatedAt] = [phase, performance.now(), new Date()];
    this.#cancelReaping();
    if (limits) this.#reapAfter(phase === "free" ? limits.idle : limits.dialog_timeout);
    if (phase === "closed") this.#onClosed();
    this.#host.onChange();
  }

  #reapAfter(ms: number): void {
    this.#cancelReaping = runAfter(ms, () => {
      if (this.agent?.isAttached || this.agent?.state === "busy") this.#reapAfter(ms);
      else this.close();
    });
  }
}

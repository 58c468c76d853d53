/** One Turn as its caller sees it: events to pull, and then a result or an error. */
import { randomUUID } from "node:crypto";
import type { RunLimits } from "@cueloop/config/settings";
import type { TurnPlan } from "@cueloop/driver/internal";
import type { AnyResult } from "@cueloop/protocol";
import { CueloopError, type TurnEvent, type TurnResult } from "@cueloop/schema";
import type { Clock } from "../clock.ts";
import { conversationsOf } from "./placement.ts";

export class Job {
  readonly id = `turn_${randomUUID()}`;
  readonly plan: TurnPlan;
  readonly limits: RunLimits;
  readonly #stop = new AbortController();
  readonly #cancelTimeout: () => void;
  readonly #clock: Clock;
  readonly #startedAt: number;
  #events: TurnEvent[] = [];
  #unreadBytes = 0;
  #outcome: { result: TurnResult } | { error: unknown } | undefined;
  #readers: (() => void)[] = [];

  constructor(plan: TurnPlan, limits: RunLimits, clock: Clock, timeoutMs = Infinity) {
    this.plan = plan;
    this.limits = limits;
    this.#clock = clock;
    this.#startedAt = clock.now();
    this.#cancelTimeout = clock.after(timeoutMs, () => this.cancel("timeout"));
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** The conversations that no other Turn may be in while this one runs. */
  get conversations(): string[] {
    return conversationsOf(this.plan.conversation);
  }

  cancel(reason: "cancelled" | "timeout" | "stopped"): void {
    this.#stop.abort(reason);
  }

  emit(event: TurnEvent): void {
    if (this.#outcome) return;
    const limit = this.limits.max_response_bytes;
    this.#unreadBytes += Buffer.byteLength(JSON.stringify(event));
    if (this.#unreadBytes > limit) {
      const hint = "Raise run.max_response_bytes, or have the agent write so much to a file.";
      this.fail(new CueloopError("too_large", `The reply is over the limit of ${limit} bytes.`, { hint }));
      return this.cancel("cancelled");
    }
    this.#events.push(event);
    this.#wake();
  }

  finish(result: TurnResult): void {
    this.#end({ result: { ...result, durationMs: Math.round(this.#clock.now() - this.#startedAt) } });
  }

  fail(error: unknown): void {
    this.#end({ error });
  }

  async read(): Promise<AnyResult<"turn.read">> {
    if (this.#events.length === 0 && !this.#outcome)
      await new Promise<void>((wake) => this.#readers.push(wake));
    const events = this.#events;
    const outcome = this.#outcome;
    this.#events = [];
    this.#unreadBytes = 0;
    if (!outcome) return { events };
    if ("error" in outcome) throw outcome.error;
    const { events: _given, ...result } = outcome.result;
    return { events, result };
  }

  #end(outcome: { result: TurnResult } | { error: unknown }): void {
    this.#cancelTimeout();
    this.#outcome ??= outcome;
    this.#wake();
  }

  #wake(): void {
    for (const wake of this.#readers.splice(0)) wake();
  }
}

/** Decides when one Turn is over, and why. Success takes evidence; only a program that gives none may end on silence. */
import { type Clock, systemClock } from "./clock.ts";

export interface DetectorOptions {
  /** What a `sentinel` event must carry to count. */
  nonce: string;
  /** Silence after the sentinel. Default 1500. */
  idleMs?: number;
  /** Silence after a reply with no sentinel. Default 8000. */
  preIdleMs?: number;
  /** The hard limit, or `Infinity`. Default 60000. */
  maxResponseMs?: number;
  /** How many replies may open. Negative or not finite means any number. */
  maxTurns?: number;
  /** How long the agent must stay back at its prompt. Default 400. */
  settleMs?: number;
  /** How long a dialog must stay open. Default 300. */
  dialogMs?: number;
  /** How long a prompt may stay untaken, or the agent show neither work nor its prompt. Default 15000. */
  stallMs?: number;
  clock?: Clock;
}

export interface DetectorEvent {
  /** Any other type only restarts the silence. */
  type:
    | "assistant-region-entered"
    | "sentinel"
    | "prompt-sent"
    | "prompt-accepted"
    | Showing
    | "turn-ended"
    | "turn-failed"
    | (string & {});
  nonce?: string;
}

/** What the agent shows now. `attended` is a dialog that a person can answer. */
type Showing = "busy" | "at-prompt" | "dialog" | "attended" | "unreadable";

type Success = "signal" | "prompt" | "sentinel" | "idle";
type Failure = "needs-input" | "failed" | "stalled" | "max-turns" | "timeout" | "cancelled";

export interface Completion {
  reason: Success | Failure | (string & {});
  isError: boolean;
  durationMs: number;
}

const SUCCESSES: readonly string[] = ["signal", "prompt", "sentinel", "idle"] satisfies Success[];
const SHOWINGS = ["busy", "at-prompt", "dialog", "attended", "unreadable"] satisfies Showing[];

/** The longest between two looks at the clock, so that a gap can be told from a long wait. */
const TICK_MS = 1000;
/** A longer gap between looks means that the machine slept, and the agent with it. */
const GAP_MS = 5000;

export class CompletionDetector {
  readonly #options: Required<DetectorOptions>;
  readonly #done: Promise<Completion>;
  #resolve: ((completion: Completion) => void) | undefined;
  #cancelTimer = () => {};

  #startedAt: number;
  #lookedAt: number;
  #activeAt: number;
  #sentAt: number | undefined;
  #showing: { type: Showing; since: number } | undefined;
  #accepted = false;
  #wasBusy = false;
  #regions = 0;
  #sentinelSeen = false;

  constructor(options: DetectorOptions) {
    if (typeof options?.nonce !== "string" || options.nonce === "") {
      throw new TypeError("CompletionDetector needs a nonce: some text that is new for each Turn.");
    }
    this.#options = {
      nonce: options.nonce,
      idleMs: options.idleMs ?? 1500,
      preIdleMs: options.preIdleMs ?? 8000,
      maxResponseMs: options.maxResponseMs ?? 60_000,
      maxTurns: options.maxTurns ?? Infinity,
      settleMs: options.settleMs ?? 400,
      dialogMs: options.dialogMs ?? 300,
      stallMs: options.stallMs ?? 15_000,
      clock: options.clock ?? systemClock,
    };
    this.#startedAt = this.#lookedAt = this.#activeAt = this.#options.clock.now();
    this.#done = new Promise((resolve) => (this.#resolve = resolve));
    this.#arm(this.#startedAt);
  }

  onEvent({ type, nonce }: DetectorEvent): void {
    if (!this.#resolve) return;
    const now = (this.#activeAt = this.#look());
    const showing = SHOWINGS.find((known) => known === type);
    if (showing && showing !== this.#showing?.type) this.#showing = { type: showing, since: now };
    switch (type) {
      case "turn-ended":
        return this.#finish("signal");
      case "turn-failed":
        return this.#finish("failed");
      case "prompt-sent":
        this.#sentAt ??= now;
        break;
      case "prompt-accepted":
        if (!this.#accepted && this.#showing) this.#showing.since = now;
        this.#accepted = true;
        break;
      case "busy":
        this.#accepted = this.#wasBusy = true;
        break;
      case "assistant-region-entered": {
        const { maxTurns } = this.#options;
        this.#accepted = true;
        if (++this.#regions > maxTurns && maxTurns >= 0) return this.#finish("max-turns");
        break;
      }
      case "sentinel":
        // Before any reply it is the prompt's own echo.
        this.#sentinelSeen ||= this.#regions > 0 && nonce === this.#options.nonce;
        break;
      default:
    }
    this.#arm(now);
  }

  /** Call it for any output. It only moves deadlines later, so the timer that is set can stay. */
  markActivity(): void {
    if (this.#resolve) this.#activeAt = this.#look();
  }

  cancel(reason = "cancelled"): void {
    this.#finish(reason, true);
  }

  done(): Promise<Completion> {
    return this.#done;
  }

  /** The time, having started every wait afresh if the machine slept since the last look. */
  #look(): number {
    const now = this.#options.clock.now();
    const gapMs = now - this.#lookedAt;
    this.#lookedAt = now;
    if (gapMs <= GAP_MS) return now;
    this.#startedAt += gapMs;
    this.#activeAt = now;
    if (this.#sentAt !== undefined) this.#sentAt = now;
    if (this.#showing) this.#showing.since = now;
    return now;
  }

  /** What ends the Turn, and when, if nothing more happens. */
  #next(): [reason: Success | Failure, at: number] {
    const limit = this.#startedAt + this.#options.maxResponseMs;
    const end = this.#naturalEnd();
    return end && end[1] <= limit ? end : ["timeout", limit];
  }

  #naturalEnd(): [reason: Success | Failure, at: number] | undefined {
    const { idleMs, preIdleMs, settleMs, dialogMs, stallMs } = this.#options;
    const showing = this.#showing;
    if (showing?.type === "busy" || showing?.type === "attended") return undefined;
    if (showing?.type === "dialog") return ["needs-input", showing.since + dialogMs];
    if (this.#sentAt !== undefined && !this.#accepted) return ["stalled", this.#sentAt + stallMs];
    if (showing?.type === "at-prompt" && (this.#wasBusy || this.#regions > 0)) {
      return ["prompt", showing.since + settleMs];
    }
    if (showing) return ["stalled", showing.since + stallMs];
    if (this.#sentinelSeen) return ["sentinel", this.#activeAt + idleMs];
    return this.#regions > 0 ? ["idle", this.#activeAt + preIdleMs] : undefined;
  }

  #arm(now: number): void {
    this.#cancelTimer();
    const delayMs = Math.max(0, Math.min(this.#next()[1] - now, TICK_MS));
    this.#cancelTimer = this.#options.clock.after(delayMs, () => {
      const then = this.#look();
      const [reason, at] = this.#next();
      if (then >= at) this.#finish(reason);
      else this.#arm(then);
    });
  }

  #finish(reason: string, isError = !SUCCESSES.includes(reason)): void {
    if (!this.#resolve) return;
    this.#cancelTimer();
    this.#resolve({ reason, isError, durationMs: Math.round(this.#look() - this.#startedAt) });
    this.#resolve = undefined;
  }
}

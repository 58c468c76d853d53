/** Decides when one Turn is over, and why. Only a program that shows no state can succeed by falling silent. */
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
    | "state"
    | "attended"
    | OldStateName
    | "turn-ended"
    | "turn-failed"
    | (string & {});
  /** For `sentinel`. */
  nonce?: string;
  /** For `state`. The agent stays in this state until the next `state` or `attended` event. */
  state?: AgentState;
}

/** The states of a live agent, as `cueloop panes` names them. */
type AgentState = "running" | "done" | "needs-input" | "unknown";

/** @deprecated Send `{ type: "state", state }`. */
type OldStateName = "busy" | "at-prompt" | "dialog" | "unreadable";

type Success = "signal" | "prompt" | "sentinel" | "idle";
type Failure = "needs-input" | "failed" | "stalled" | "max-turns" | "timeout" | "cancelled";

export interface Completion<Reason extends string = string & {}> {
  reason: Success | Failure | Reason;
  isError: boolean;
  durationMs: number;
}

const SUCCESSES: readonly string[] = ["signal", "prompt", "sentinel", "idle"] satisfies Success[];
/** The event types that are states themselves. `attended` is a dialog that a person is there to answer. */
const STATE_EVENTS = new Map<string, AgentState | "attended">([
  ["attended", "attended"],
  ["busy", "running"],
  ["at-prompt", "done"],
  ["dialog", "needs-input"],
  ["unreadable", "unknown"],
]);

/** The clock is read at least this often, so that a gap can be told from a long wait. */
const TICK_MS = 1000;
/** A longer gap between two readings means that the machine slept, and the agent with it. */
const GAP_MS = 5000;

/** `Reason` is the set of words that the caller may pass to `cancel`. */
export class CompletionDetector<Reason extends string = string & {}> {
  readonly #options: Required<DetectorOptions>;
  readonly #done: Promise<Completion<Reason>>;
  #resolve: ((completion: Completion<Reason>) => void) | undefined;
  #cancelTimer = () => {};

  #startedAt: number;
  #clockReadAt: number;
  #activeAt: number;
  #sentAt: number | undefined;
  #agent: { state: AgentState | "attended"; since: number } | undefined;
  #accepted = false;
  #hasRun = false;
  #regions = 0;
  #sentinelSeen = false;

  constructor(options: DetectorOptions) {
    if (typeof options?.nonce !== "string" || options.nonce === "") {
      throw new TypeError("CompletionDetector needs a nonce: some text that is new for each turn.");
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
    this.#startedAt = this.#clockReadAt = this.#activeAt = this.#options.clock.now();
    this.#done = new Promise((resolve) => (this.#resolve = resolve));
    this.#setTimer(this.#startedAt);
  }

  onEvent({ type, nonce, state: givenState }: DetectorEvent): void {
    if (!this.#resolve) return;
    const now = this.#readClock();
    this.#activeAt = now;
    const state = type === "state" ? givenState : STATE_EVENTS.get(type);
    if (state && state !== this.#agent?.state) this.#agent = { state, since: now };
    if (state === "running") {
      this.#accepted = true;
      this.#hasRun = true;
    }
    switch (type) {
      case "turn-ended":
        return this.#finish("signal");
      case "turn-failed":
        return this.#finish("failed");
      case "prompt-sent":
        this.#sentAt ??= now;
        break;
      case "prompt-accepted":
        if (!this.#accepted && this.#agent) this.#agent.since = now;
        this.#accepted = true;
        break;

      case "assistant-region-entered": {
        const { maxTurns } = this.#options;
        this.#accepted = true;
        if (++this.#regions > maxTurns && maxTurns >= 0) return this.#finish("max-turns");
        break;
      }
      case "sentinel":
        // A sentinel that comes before any reply is the echo of the prompt.
        this.#sentinelSeen ||= this.#regions > 0 && nonce === this.#options.nonce;
        break;
      default:
    }
    this.#setTimer(now);
  }

  /** Call this for any output. It only moves deadlines later, so the current timer is kept. */
  markActivity(): void {
    if (this.#resolve) this.#activeAt = this.#readClock();
  }

  cancel(reason: Reason | "cancelled" = "cancelled"): void {
    this.#finish(reason, true);
  }

  done(): Promise<Completion<Reason>> {
    return this.#done;
  }

  /** Returns the time. If the machine has slept since the last call, every wait starts afresh. */
  #readClock(): number {
    const now = this.#options.clock.now();
    const gapMs = now - this.#clockReadAt;
    this.#clockReadAt = now;
    if (gapMs <= GAP_MS) return now;
    this.#startedAt += gapMs;
    this.#activeAt = now;
    if (this.#sentAt !== undefined) this.#sentAt = now;
    if (this.#agent) this.#agent.since = now;
    return now;
  }

  /** Returns the reason for which the Turn will end, and when, if nothing more happens. */
  #next(): [reason: Success | Failure, at: number] {
    const limit = this.#startedAt + this.#options.maxResponseMs;
    const end = this.#naturalEnd();
    return end && end[1] <= limit ? end : ["timeout", limit];
  }

  #naturalEnd(): [reason: Success | Failure, at: number] | undefined {
    const { idleMs, preIdleMs, settleMs, dialogMs, stallMs } = this.#options;
    const agent = this.#agent;
    if (agent?.state === "running" || agent?.state === "attended") return undefined;
    if (agent?.state === "needs-input") return ["needs-input", agent.since + dialogMs];
    if (this.#sentAt !== undefined && !this.#accepted) return ["stalled", this.#sentAt + stallMs];
    if (agent?.state === "done" && (this.#hasRun || this.#regions > 0)) {
      return ["prompt", agent.since + settleMs];
    }
    if (agent) return ["stalled", agent.since + stallMs];
    if (this.#sentinelSeen) return ["sentinel", this.#activeAt + idleMs];
    return this.#regions > 0 ? ["idle", this.#activeAt + preIdleMs] : undefined;
  }

  #setTimer(now: number): void {
    this.#cancelTimer();
    const delayMs = Math.max(0, Math.min(this.#next()[1] - now, TICK_MS));
    this.#cancelTimer = this.#options.clock.after(delayMs, () => {
      const then = this.#readClock();
      const [reason, at] = this.#next();
      if (then >= at) this.#finish(reason);
      else this.#setTimer(then);
    });
  }

  #finish(reason: Success | Failure | Reason, isError = !SUCCESSES.includes(reason)): void {
    if (!this.#resolve) return;
    this.#cancelTimer();
    this.#resolve({ reason, isError, durationMs: Math.round(this.#readClock() - this.#startedAt) });
    this.#resolve = undefined;
  }
}

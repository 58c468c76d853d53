/** Reads a driven agent's state from its own signal and its screen, by the rule that `cueloop panes` uses. */
import type { Signal } from "@cueloop/agents";
import { applySignal, readAgentScreen, type ScreenReading } from "@cueloop/agents/internal";
import type { DrivenProfile } from "../plan/launch.ts";
import type { Status } from "./screen.ts";

/** The state of an agent whose process is alive. */
export type LiveState = ScreenReading["state"];

/** A working agent keeps drawing. One that has been still for this long may have a dialog that it did not report. */
const STILL_MS = 3000;

const SIGNALS: Record<Status["state"], Signal> = {
  idle: { state: "done" },
  done: { state: "done" },
  error: { state: "done", reason: "error" },
  working: { state: "running" },
  blocked: { state: "needs-input" },
};

const UNREAD: ScreenReading = { state: "unknown", rule: "process:no-agent", composer: { type: "absent" } };

export class StateReader {
  /** What the agent last said of itself, through OSC 7501 or a plugin. */
  signal: (Signal & { message?: string }) | undefined;
  title = "";
  /** How many times the agent has started working. A turn can begin and end between two readings. */
  starts = 0;
  readonly #profile: DrivenProfile | undefined;
  readonly #capture: () => string;
  #titleState: "running" | "done" | undefined;
  #reading: ScreenReading | undefined;

  constructor(profile: DrivenProfile | undefined, capture: () => string) {
    this.#profile = profile;
    this.#capture = capture;
  }

  onStatus({ state, message }: Status): void {
    const signal = { ...SIGNALS[state], message };
    if (signal.state === "running" && this.signal?.state !== "running") this.starts++;
    this.signal = signal;
  }

  onTitle(title: string): void {
    const { working, ready } = this.#profile?.run.title ?? {};
    const matches = (pattern?: string) => pattern !== undefined && RegExp(pattern, "iu").test(title);
    const state = matches(working) ? "running" : matches(ready) ? "done" : undefined;
    if (state === "running" && this.#titleState !== "running") this.starts++;
    this.title = title;
    this.#titleState = state;
  }

  onDrawn(): void {
    this.#reading = undefined;
  }

  /** What the screen alone says. */
  get reading(): ScreenReading {
    if (!this.#profile) return UNREAD;
    this.#reading ??= readAgentScreen(this.#profile, { screen: this.#capture(), title: this.title });
    return this.#reading;
  }

  /** Whether the agent has said that it is done, by its signal or its title. */
  get saysDone(): boolean {
    if (this.signal) return this.signal.state === "done";
    return this.#titleState === "done" && this.reading.state !== "needs-input";
  }

  /** Whether the open dialog is of a known kind. */
  get knowsDialog(): boolean {
    return ![undefined, "other"].includes(this.reading.reason);
  }

  /** `stillMs` is the time since the agent last drew. */
  state(stillMs: number): LiveState {
    // The driver sees every half-drawn frame, which `panes` does not, so it skips the screen while the agent is drawing.
    const said = this.signal?.state;
    if (said === "needs-input" || (said === "running" && stillMs < STILL_MS)) return said;
    // A title can say "ready" while the screen shows a conversation still loading, so only "working" is a signal.
    const signal = this.signal ?? (this.#titleState === "running" ? SIGNALS.working : undefined);
    // These signals come straight from the process, so they never go stale as a status file can.
    return (signal ? applySignal(this.reading, signal, { isFresh: true }) : this.reading).state;
  }
}

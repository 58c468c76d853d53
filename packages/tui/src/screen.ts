/**
 * Runs a screen: its pure `update` and `view` against a terminal. Keys wait while an effect is under way,
 * so each acts on what the one before it did, however fast they are typed.
 */
import { CueloopError, errorMessage } from "@cueloop/schema";
import { explainMissingModule } from "@cueloop/schema/internal";
import type { Input } from "./terminal/input.ts";
import type { Terminal, TerminalEvent } from "./terminal/terminal.ts";
import type { Notice } from "./text/frame.ts";
import type { Row, Size } from "./text/row.ts";

export interface ScreenState {
  size: Size;
  notice?: Notice;
}

export interface Step<S, E> {
  state: S;
  effect?: E;
}

/** How a screen was left: by its own key, or by a signal. Ctrl-C counts as SIGINT. */
export type Exit = { type: "left" } | { type: "signalled"; signal: NodeJS.Signals };

export const isInterrupt = (input: Input): boolean => input.type === "key" && input.key === "ctrl+c";

/** `event` is a signal, or Ctrl-C. */
export const exitFor = (event: TerminalEvent): Exit => ({
  type: "signalled",
  signal: event.type === "ending" ? event.signal : "SIGINT",
});

export interface Program<S extends ScreenState, E> {
  update(state: S, input: Input): Step<S, E>;
  resize(state: S, size: Size): S;
  view(state: S): Row[];
  /** If this throws, the error is shown and the keys that were typed meanwhile are dropped. */
  perform(effect: E): Promise<void>;
  /** Called after every change of state. */
  observe?(state: S): void;
  /** Called after every paint but the first. */
  painted?(): void;
}

/** An effect that takes longer than this shows a notice, since keys wait for it. */
const SLOW_MS = 400;
const WORKING: Notice = { text: "Working… Keys will be taken when this is done.", style: "faint" };

export class Screen<S extends ScreenState, E> {
  readonly exited: Promise<Exit>;
  readonly #terminal: Terminal;
  readonly #program: Program<S, E>;
  #state: S;
  #settle: (exit: Exit) => void = () => {};
  #inputs: Input[] = [];
  #busy = false;
  #visible = true;
  #painting = false;

  constructor(terminal: Terminal, state: S, program: Program<S, E>) {
    this.#terminal = terminal;
    this.#program = program;
    this.#state = state;
    this.exited = new Promise((resolve) => (this.#settle = resolve));
    this.#show();
  }

  get state(): S {
    return this.#state;
  }

  set(change: (state: S) => S): void {
    this.#state = change(this.#state);
    this.#program.observe?.(this.#state);
    if (this.#painting) return;
    this.#painting = true;
    // The paint is put off, so that a burst of keys is painted once.
    setImmediate(() => {
      this.#painting = false;
      if (!this.#visible) return;
      this.#terminal.paint(this.#program.view(this.#state));
      this.#program.painted?.();
    });
  }

  fail(thrown: unknown): void {
    const error = explainMissingModule(thrown);
    const hint = error instanceof CueloopError ? error.hint : undefined;
    this.set((state) => ({
      ...state,
      notice: { text: `${errorMessage(error)} ${hint ?? ""}`, style: "error" },
    }));
  }

  exit(exit: Exit = { type: "left" }): void {
    this.#visible = false;
    this.#settle(exit);
  }

  /** Lends the terminal to another screen, along with the keys that were typed ahead. */
  async yieldTo(run: (terminal: Terminal) => Promise<Exit>): Promise<void> {
    const exit = await run({
      ...this.#terminal,
      listen: (listener) => {
        this.#visible = false;
        this.#terminal.listen(listener);
        const typedAhead = this.#inputs.splice(0);
        queueMicrotask(() => typedAhead.forEach(listener));
      },
    }).finally(() => this.#show());
    if (exit.type === "signalled") this.exit(exit);
  }

  #show(): void {
    this.#visible = true;
    this.#terminal.listen((event) => this.#take(event));
    this.#state = this.#program.resize(this.#state, this.#terminal.size());
    this.#terminal.paint(this.#program.view(this.#state));
  }

  #take(event: TerminalEvent): void {
    if (event.type === "resize")
      return this.set((state) => this.#program.resize(state, this.#terminal.size()));
    if (event.type === "ending" || isInterrupt(event)) return this.exit(exitFor(event));
    this.#inputs.push(event);
    if (!this.#busy) void this.#work();
  }

  async #perform(effect: E): Promise<void> {
    const slow = setTimeout(
      () => this.set((state) => ({ ...state, notice: state.notice ?? WORKING })),
      SLOW_MS,
    );
    try {
      await this.#program.perform(effect);
    } finally {
      clearTimeout(slow);
      if (this.#state.notice === WORKING) this.set((state) => ({ ...state, notice: undefined }));
    }
  }

  async #work(): Promise<void> {
    this.#busy = true;
    for (let input; this.#visible && (input = this.#inputs.shift());) {
      try {
        const { state, effect } = this.#program.update({ ...this.#state, notice: undefined }, input);
        this.set(() => state);
        if (effect !== undefined) await this.#perform(effect);
      } catch (error) {
        this.#inputs = [];
        this.fail(error);
      }
    }
    this.#busy = false;
  }
}

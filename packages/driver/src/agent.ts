/** One agent process that takes Turns, one at a time. It is typed into only at an empty composer. */
import type { TurnEvent, TurnResult } from "@cueloop/schema";
import { commandTurn } from "./command-turn.ts";
import { explain, questionOf } from "./explain.ts";
import { type Opening, openingArgs, type TurnPlan } from "./plan.ts";
import { AgentRecord } from "./record.ts";
import { resetConversation } from "./reset.ts";
import { failedTurn, reasonOf } from "./result.ts";
import { Tally } from "./tally.ts";
import { SIZE, TerminalProcess } from "./terminal-process.ts";
import { Turn } from "./turn.ts";
import { type } from "./typing.ts";

export interface TurnOptions {
  /** Aborting it with a word, such as `timeout`, makes that the reason. Call `settle` afterwards. */
  signal?: AbortSignal;
  onEvent?: (event: TurnEvent) => void;
  /** How long the agent may take to show its prompt. Default 60000. */
  readyMs?: number;
  /** How long it may show neither work nor its prompt. Default 20000. */
  stallMs?: number;
}

/** A person at the agent's terminal. */
export interface Attachment {
  write(data: string): void;
  resize(cols: number, rows: number): void;
  detach(): void;
}

const READY_MS = 60_000;
const STALL_MS = 20_000;
/** A dialog at start-up counts once it has stayed this long. */
const DIALOG_MS = 500;
/** One of no known kind may be a step of the start itself. */
const UNKNOWN_DIALOG_MS = 4000;
const INTERRUPT_MS = 2000;
/** How long after the end of its Turn it has to be back at its prompt. */
const SETTLE_MS = 10_000;
/** Two Escs at once would be read as one Alt-Esc. */
const KEY_GAP_MS = 150;

export class Agent {
  readonly #process: TerminalProcess;
  readonly #record: AgentRecord | undefined;
  #opening: Opening;
  /** The conversations that it has been in, to none of which a fresh Turn may go. */
  readonly #past = new Set<string>();
  /** Those of them that it had open itself. */
  readonly #held = new Set<string>();
  #hasPast: boolean;
  /** The last one in this conversation, once its prompt was typed. */
  #turn: Turn | undefined;
  /** What its screen said when that prompt was typed. */
  #atPrompt: TerminalProcess["sight"]["reading"] | undefined;
  /** A person or a slash command may have changed what a reset does not undo. */
  #marked = false;

  static async start({ launch, opening }: Pick<TurnPlan, "launch" | "opening">): Promise<Agent> {
    const { args, id } = openingArgs(launch, opening);
    return new Agent(await TerminalProcess.start(launch, args), opening, id);
  }

  private constructor(process: TerminalProcess, opening: Opening, id: string | undefined) {
    const { profile } = process.launch;
    [this.#process, this.#opening, this.#hasPast] = [process, opening, opening.type !== "fresh"];
    this.#record = profile && new AgentRecord(process, profile);
    if (profile?.run.id.from === "command") {
      this.#record?.rename(id);
      if (opening.type === "resume") this.#record?.awaitReopening();
    }
    if (opening.type === "fork") this.#past.add(opening.from);
    void process.exited.then(() => this.#record?.close());
  }

  get pid(): number {
    return this.#process.pid;
  }

  get exited(): Promise<void> {
    return this.#process.exited;
  }

  /** The conversation that it is in, if it has said. */
  get sessionId(): string | undefined {
    if (this.#process.exit === undefined) this.#record?.refresh();
    return this.#record?.id;
  }

  /** `ready` is at an empty composer. */
  get state(): "ready" | "busy" | "dialog" | "other" {
    const { sight, exit } = this.#process;
    if (!this.#record || exit !== undefined) return "other";
    this.#record.refresh();
    const { showing } = this.#process;
    if (showing === "busy" || showing === "dialog") return showing;
    return this.#hasOpened() && sight.reading.composer.type === "empty" ? "ready" : "other";
  }

  /** What the open dialog asks. */
  get question(): string | undefined {
    return this.state === "dialog" ? questionOf(this.#process) : undefined;
  }

  /** Whether it keeps a conversation that it has left from being resumed in any other process. */
  locks(sessionId: string): boolean {
    const locksPast = this.#process.launch.profile?.run.locks_past ?? false;
    return locksPast && this.#held.has(sessionId);
  }

  /** What it shows, as plain text. */
  get screen(): string {
    return this.#process.lastScreen();
  }

  get isAttached(): boolean {
    return this.#process.viewers.size > 0;
  }

  async turn(plan: TurnPlan, options: TurnOptions = {}): Promise<TurnResult> {
    const startedAt = performance.now();
    const result = await this.#take(plan, options);
    return { ...result, durationMs: Math.round(performance.now() - startedAt) };
  }

  /**
   * After `needs-input`, waits for a person to answer and for the agent to finish. Gives the Turn's result, or nothing
   * if the dialog came before the prompt. `onDialog` is told when a dialog opens or closes.
   */
  async follow(onDialog: () => void, options: TurnOptions = {}): Promise<TurnResult | undefined> {
    const turn = this.#turn;
    if (turn) return turn.watch({ ...options, stallMs: options.stallMs ?? STALL_MS, onDialog });
    while (this.state !== "ready" && this.#process.exit === undefined && !options.signal?.aborted) {
      await this.#process.change(DIALOG_MS);
    }
    return undefined;
  }

  /** Interrupts a Turn that has not ended. True if the last Turn did end and the agent is ready; if false, close it. */
  async settle(): Promise<boolean> {
    const process = this.#process;
    // As with the agents' own print modes, what a Turn left in the background ends with it.
    if (this.#turn?.hasEnded && this.#turn.leftWork) return false;
    // Its screen is a frame or two behind its word that the turn is over.
    if (this.#turn?.hasEnded) return process.until(() => this.state === "ready", SETTLE_MS);
    const isAtWork = () => this.state === "busy" || this.state === "dialog";
    if (!this.#turn || !isAtWork()) return false;
    for (const key of process.launch.profile?.run.interrupt ?? []) {
      process.write(key);
      await process.until(() => false, KEY_GAP_MS);
    }
    // It is not used again: agents put an interrupted prompt back in the composer, and leave tools running.
    await process.until(() => !isAtWork(), INTERRUPT_MS);
    return false;
  }

  /** Starts a new conversation in the same process. If false, close it. */
  async reset(): Promise<boolean> {
    const isReady = () => this.state === "ready";
    // What a person allowed or a command set would carry over to a stranger's Turn.
    if (!this.#record || !this.#atPrompt || this.#marked || !isReady()) return false;
    if (!(await resetConversation(this.#process, this.#record, isReady, this.#atPrompt))) return false;
    [this.#opening, this.#hasPast, this.#turn] = [{ type: "fresh" }, false, undefined];
    return true;
  }

  /** `onOutput` is given the screen as it is, and then all that follows. */
  attach(size: { cols: number; rows: number }, onOutput: (data: string) => void): Attachment {
    const process = this.#process;
    const view = (data: string) => onOutput(data);
    this.#marked = true;
    process.resize(size.cols, size.rows);
    view(process.screen.replay());
    process.viewers.add(view);
    return {
      write: (data) => process.write(data),
      resize: (cols, rows) => process.resize(cols, rows),
      detach() {
        if (process.viewers.delete(view) && process.viewers.size === 0) process.resize(SIZE.cols, SIZE.rows);
      },
    };
  }

  /** Ends the process and whatever it started. */
  close(): Promise<void> {
    return this.#process.close();
  }

  async #take(plan: TurnPlan, { signal, onEvent, readyMs = READY_MS, stallMs = STALL_MS }: TurnOptions) {
    const [process, record] = [this.#process, this.#record];
    if (!record) return commandTurn(process, plan, { signal, onEvent, stallMs });
    const giveUp = () => {
      const stuck = this.state === "dialog" ? "needs-input" : "stalled";
      const reason = signal?.aborted ? reasonOf(signal) : process.exit === undefined ? stuck : "exited";
      return failedTurn(reason, explain(reason, process));
    };

    this.#turn = undefined;
    if (!(await this.#becomeReady(readyMs, signal))) return giveUp();
    const misplaced = record.name === undefined ? undefined : this.#misplaced(record.name);
    if (misplaced) return failedTurn("failed", { message: misplaced, hint: "Check the id and --agent." });

    record.skip(this.#hasPast);
    const { command } = plan.prompt;
    const tally = new Tally({ since: this.#hasPast ? Date.now() : undefined, opened: command });
    const { starts } = process.sight;
    this.#marked ||= command;
    this.#atPrompt = process.sight.reading;
    const typed = await type(process, plan.prompt, {
      withinMs: stallMs,
      signal,
      isWarm: this.#held.size > 0,
    });
    if (!typed) return giveUp();
    onEvent?.({ type: "phase", phase: "working" });

    const checkConversation = (id: string) => {
      const fault = command ? undefined : this.#misplaced(id);
      this.#past.add(id);
      this.#held.add(id);
      [this.#opening, this.#hasPast] = [{ type: "resume", id }, true];
      return fault;
    };
    this.#turn = new Turn({
      process,
      record,
      tally,
      typed,
      starts,
      maxTurns: plan.maxTurns,
      checkConversation,
    });
    return this.#turn.watch({ signal, onEvent, stallMs });
  }

  /** Agents draw the composer before their dialogs, and before they have loaded the conversation to resume. */
  #hasOpened(): boolean {
    const { sight, launch } = this.#process;
    const record = this.#record;
    if (launch.profile?.run.id.from !== "first-prompt")
      return record?.name !== undefined && !record.isReopening;
    if (!sight.status) return false;
    if (!this.#hasPast || this.#held.size > 0) return true;
    return (
      sight.reading.reason !== "no-turn-yet" && (this.#opening.type !== "fork" || record?.name !== undefined)
    );
  }

  async #becomeReady(withinMs: number, signal: AbortSignal | undefined): Promise<boolean> {
    const process = this.#process;
    while (await process.until(() => this.state === "ready" || this.state === "dialog", withinMs, signal)) {
      if (this.state === "ready") return true;
      const ms = process.sight.knowsDialog ? DIALOG_MS : UNKNOWN_DIALOG_MS;
      if (!(await process.until(() => this.state !== "dialog", ms, signal))) break;
    }
    return false;
  }

  /** `name` is an id, or the start of one. */
  #misplaced(name: string): string | undefined {
    const { label } = this.#process.launch;
    const wanted = this.#opening.id;
    if (wanted !== undefined) {
      return wanted.startsWith(name)
        ? undefined
        : `${label} opened the conversation ${name} and not ${wanted}.`;
    }
    const isOld = [...this.#past].some((id) => id.startsWith(name));
    return isOld ? `${label} stayed in the conversation ${name} and started no new one.` : undefined;
  }
}

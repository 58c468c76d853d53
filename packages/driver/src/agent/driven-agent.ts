/** One agent process that takes Turns, one at a time. It is typed into only at an empty composer. */
import type { Reading } from "@cueloop/agents";
import type { TurnEvent, TurnResult } from "@cueloop/schema";
import { commandTurn } from "../command/command-turn.ts";
import { explain, questionOf } from "../explain.ts";
import { type ConversationChoice, conversationArgs, type TurnPlan } from "../plan/plan.ts";
import { ConversationReader } from "./conversation-reader.ts";
import { resetConversation } from "./reset.ts";
import { failedTurn, reasonOf } from "../result.ts";
import { ReplyCollector } from "./reply-collector.ts";
import { SIZE, TerminalProcess } from "../terminal/terminal-process.ts";
import { Turn } from "./turn.ts";
import { typeText } from "./typing.ts";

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

export class DrivenAgent {
  readonly #terminal: TerminalProcess;
  readonly #reader: ConversationReader | undefined;
  #conversation: ConversationChoice;
  /** The conversations that it has been in, to none of which a fresh Turn may go. */
  readonly #past = new Set<string>();
  /** Those of them that it had open itself. */
  readonly #held = new Set<string>();
  #hasPast: boolean;
  /** The last one in this conversation, once its prompt was typed. */
  #turn: Turn | undefined;
  /** What its screen said when that prompt was typed. */
  #atPrompt: TerminalProcess["stateReader"]["reading"] | undefined;
  /** A person or a slash command may have changed what a reset does not undo. */
  #marked = false;

  static async start({
    launch,
    conversation,
  }: Pick<TurnPlan, "launch" | "conversation">): Promise<DrivenAgent> {
    const { args, id } = conversationArgs(launch, conversation);
    return new DrivenAgent(await TerminalProcess.start(launch, args), conversation, id);
  }

  private constructor(terminal: TerminalProcess, conversation: ConversationChoice, id: string | undefined) {
    const { profile } = terminal.launch;
    [this.#terminal, this.#conversation, this.#hasPast] = [
      terminal,
      conversation,
      conversation.type !== "fresh",
    ];
    this.#reader = profile && new ConversationReader(terminal, profile);
    if (profile?.run.id.from === "command") {
      this.#reader?.rename(id);
      if (conversation.type === "resume") this.#reader?.awaitReopening();
    }
    if (conversation.type === "fork") this.#past.add(conversation.from);
    void terminal.exited.then(() => this.#reader?.close());
  }

  get pid(): number {
    return this.#terminal.pid;
  }

  get exited(): Promise<void> {
    return this.#terminal.exited;
  }

  /** The conversation that it is in, if it has said. */
  get sessionId(): string | undefined {
    if (this.#terminal.exit === undefined) this.#reader?.refresh();
    return this.#reader?.id;
  }

  /** `ready` is at an empty composer. */
  get state(): "ready" | "busy" | "dialog" | "other" {
    const { stateReader, exit } = this.#terminal;
    if (!this.#reader || exit !== undefined) return "other";
    this.#reader.refresh();
    const { showing } = this.#terminal;
    if (showing === "busy" || showing === "dialog") return showing;
    return this.#hasOpened() && stateReader.reading.composer.type === "empty" ? "ready" : "other";
  }

  /** What the open dialog asks. */
  get question(): string | undefined {
    return this.state === "dialog" ? questionOf(this.#terminal) : undefined;
  }

  /** Whether it keeps a conversation that it has left from being resumed in any other process. */
  locks(sessionId: string): boolean {
    const locksPast = this.#terminal.launch.profile?.run.locks_past ?? false;
    return locksPast && this.#held.has(sessionId);
  }

  /** What it shows, as plain text. */
  get screen(): string {
    return this.#terminal.lastScreen();
  }

  /** What its screen says of its state and its composer. */
  get reading(): Reading {
    return this.#terminal.stateReader.reading;
  }

  get isAttached(): boolean {
    return this.#terminal.viewers.size > 0;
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
    while (this.state !== "ready" && this.#terminal.exit === undefined && !options.signal?.aborted) {
      await this.#terminal.change(DIALOG_MS);
    }
    return undefined;
  }

  /** Interrupts a Turn that has not ended. True if the last Turn did end and the agent is ready; if false, close it. */
  async settle(): Promise<boolean> {
    const terminal = this.#terminal;
    // As with the agents' own print modes, what a Turn left in the background ends with it.
    if (this.#turn?.hasEnded && this.#turn.leftWork) return false;
    // Its screen is a frame or two behind its word that the turn is over.
    if (this.#turn?.hasEnded) return terminal.until(() => this.state === "ready", SETTLE_MS);
    const isAtWork = () => this.state === "busy" || this.state === "dialog";
    if (!this.#turn || !isAtWork()) return false;
    for (const key of terminal.launch.profile?.run.interrupt ?? []) {
      terminal.write(key);
      await terminal.until(() => false, KEY_GAP_MS);
    }
    // It is not used again: agents put an interrupted prompt back in the composer, and leave tools running.
    await terminal.until(() => !isAtWork(), INTERRUPT_MS);
    return false;
  }

  /** Starts a new conversation in the same process. If false, close it. */
  async reset(): Promise<boolean> {
    const isReady = () => this.state === "ready";
    // What a person allowed or a command set would carry over to a stranger's Turn.
    if (!this.#reader || !this.#atPrompt || this.#marked || !isReady()) return false;
    if (!(await resetConversation(this.#terminal, this.#reader, isReady, this.#atPrompt))) return false;
    [this.#conversation, this.#hasPast, this.#turn] = [{ type: "fresh" }, false, undefined];
    return true;
  }

  /** `onOutput` is given the screen as it is, and then all that follows. */
  attach(size: { cols: number; rows: number }, onOutput: (data: string) => void): Attachment {
    const terminal = this.#terminal;
    const view = (data: string) => onOutput(data);
    this.#marked = true;
    terminal.resize(size.cols, size.rows);
    view(terminal.screen.replay());
    terminal.viewers.add(view);
    return {
      write: (data) => terminal.write(data),
      resize: (cols, rows) => terminal.resize(cols, rows),
      detach() {
        if (terminal.viewers.delete(view) && terminal.viewers.size === 0)
          terminal.resize(SIZE.cols, SIZE.rows);
      },
    };
  }

  /** Ends the process and whatever it started. */
  close(): Promise<void> {
    return this.#terminal.close();
  }

  async #take(plan: TurnPlan, { signal, onEvent, readyMs = READY_MS, stallMs = STALL_MS }: TurnOptions) {
    const [terminal, reader] = [this.#terminal, this.#reader];
    if (!reader) return commandTurn(terminal, plan, { signal, onEvent, stallMs });
    const giveUp = () => {
      const stuck = this.state === "dialog" ? "needs-input" : "stalled";
      const reason = signal?.aborted ? reasonOf(signal) : terminal.exit === undefined ? stuck : "exited";
      return failedTurn(reason, explain(reason, terminal));
    };

    this.#turn = undefined;
    if (!(await this.#becomeReady(readyMs, signal))) return giveUp();
    const misplaced = reader.name === undefined ? undefined : this.#misplaced(reader.name);
    if (misplaced) return failedTurn("failed", { message: misplaced, hint: "Check the id and --agent." });

    reader.skip(this.#hasPast);
    const { command } = plan.prompt;
    const collector = new ReplyCollector({ since: this.#hasPast ? Date.now() : undefined, opened: command });
    const { starts } = terminal.stateReader;
    this.#marked ||= command;
    this.#atPrompt = terminal.stateReader.reading;
    const typed = await typeText(terminal, plan.prompt, {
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
      [this.#conversation, this.#hasPast] = [{ type: "resume", id }, true];
      return fault;
    };
    this.#turn = new Turn({
      terminal,
      reader,
      collector,
      typed,
      starts,
      maxTurns: plan.maxTurns,
      checkConversation,
    });
    return this.#turn.watch({ signal, onEvent, stallMs });
  }

  /** Agents draw the composer before their dialogs, and before they have loaded the conversation to resume. */
  #hasOpened(): boolean {
    const { stateReader, launch } = this.#terminal;
    const reader = this.#reader;
    if (launch.profile?.run.id.from !== "first-prompt")
      return reader?.name !== undefined && !reader.isReopening;
    if (!stateReader.status) return false;
    if (!this.#hasPast || this.#held.size > 0) return true;
    return (
      stateReader.reading.reason !== "no-turn-yet" &&
      (this.#conversation.type !== "fork" || reader?.name !== undefined)
    );
  }

  async #becomeReady(withinMs: number, signal: AbortSignal | undefined): Promise<boolean> {
    const terminal = this.#terminal;
    while (await terminal.until(() => this.state === "ready" || this.state === "dialog", withinMs, signal)) {
      if (this.state === "ready") return true;
      const ms = terminal.stateReader.knowsDialog ? DIALOG_MS : UNKNOWN_DIALOG_MS;
      if (!(await terminal.until(() => this.state !== "dialog", ms, signal))) break;
    }
    return false;
  }

  /** `name` is an id, or the start of one. */
  #misplaced(name: string): string | undefined {
    const { label } = this.#terminal.launch;
    const wanted = this.#conversation.id;
    if (wanted !== undefined) {
      return wanted.startsWith(name)
        ? undefined
        : `${label} opened the conversation ${name} and not ${wanted}.`;
    }
    const isOld = [...this.#past].some((id) => id.startsWith(name));
    return isOld ? `${label} stayed in the conversation ${name} and started no new one.` : undefined;
  }
}

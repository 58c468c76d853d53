/** One agent process that takes Turns, one at a time. Text is typed only into its empty composer. */
import fs from "node:fs";
import path from "node:path";
import type { ScreenReading } from "@cueloop/agents/internal";
import type { AgentState, TurnEvent } from "@cueloop/schema";
import { commandTurn } from "../command/command-turn.ts";
import { explain, questionOf } from "../explain.ts";
import { choosesId, conversationArgs, type ConversationChoice, type TurnPlan } from "../plan/plan.ts";
import { type DrivenResult, failedTurn, reasonOf } from "../result.ts";
import { checkedTurn } from "../structured/checked-turn.ts";
import { checkResult, loadValidator } from "../structured/reply-schema.ts";
import type { Validator } from "../structured/validator.ts";
import { SIZE, TerminalProcess } from "../terminal/terminal-process.ts";
import { ConversationReader } from "./conversation-reader.ts";
import { ReplyCollector } from "./reply-collector.ts";
import { resetConversation } from "./reset.ts";
import { Turn } from "./turn.ts";
import { typeText } from "./typing.ts";

export interface TurnOptions {
  /** Aborting it with a word, such as `timeout`, makes that word the Turn's `completionReason`. */
  signal?: AbortSignal;
  onEvent?: (event: TurnEvent) => void;
  /** How long the agent may take to show its prompt. Default 60000. */
  readyMs?: number;
  /** How long the agent may show neither work nor its prompt. Default 20000. */
  stallMs?: number;
}

/** A person's connection to the agent's terminal. */
export interface Attachment {
  write(data: string): void;
  resize(cols: number, rows: number): void;
  detach(): void;
}

const READY_MS = 60_000;
const STALL_MS = 20_000;
/** A dialog at start-up counts once it has stayed this long. */
const DIALOG_MS = 500;
/** A dialog of no known kind has to stay longer, because it may be a step of the start-up itself. */
const UNKNOWN_DIALOG_MS = 4000;
const INTERRUPT_MS = 2000;
/** How long the agent has to return to its composer after its Turn has ended. */
const SETTLE_MS = 10_000;
/** Two Escs at once would be read as one Alt-Esc. */
const KEY_GAP_MS = 150;

export class DrivenAgent {
  readonly #terminal: TerminalProcess;
  /** Undefined for a program that has no Profile. */
  readonly #reader: ConversationReader | undefined;
  /** The conversation that the next prompt must go to. */
  #conversation: ConversationChoice;
  /** The conversations in which this process has taken a prompt. */
  readonly #usedConversations = new Set<string>();
  readonly #forkedFrom: string | undefined;
  /** The last Turn of the current conversation, once its prompt has been typed. */
  #turn: Turn | undefined;
  /** What the screen showed when that prompt was typed. */
  #screenAtPrompt: ScreenReading | undefined;
  /** False once a person or a slash command may have changed something that a reset does not undo. */
  #canReset = true;
  /** Checks the reply of the last Turn, if that has a schema. */
  #validator: Validator | undefined;
  /** When the last Turn's prompt was known to be on record, and how often the agent had started work by then. */
  #lastSeen: { at: number; starts: number } | undefined;

  static async start(plan: Pick<TurnPlan, "launch" | "conversation">): Promise<DrivenAgent> {
    const { args, id } = conversationArgs(plan.launch, plan.conversation);
    return new DrivenAgent(await TerminalProcess.start(plan.launch, args), plan.conversation, id);
  }

  private constructor(terminal: TerminalProcess, conversation: ConversationChoice, id: string | undefined) {
    const { profile } = terminal.launch;
    this.#terminal = terminal;
    this.#conversation = conversation;
    this.#forkedFrom = conversation.type === "fork" ? conversation.from : undefined;
    this.#reader = profile && new ConversationReader(terminal, profile);
    if (choosesId(profile?.run)) {
      this.#reader?.rename(id);
      if (conversation.type === "resume" && profile?.run.id.from === "command")
        this.#reader?.awaitReopening();
    }
    void terminal.exited.then(() => this.#reader?.close());
  }

  get pid(): number {
    return this.#terminal.pid;
  }

  get exited(): Promise<void> {
    return this.#terminal.exited;
  }

  /** The current conversation's id, or undefined if the agent has not given it. */
  get sessionId(): string | undefined {
    if (this.#terminal.exit === undefined) this.#reader?.refresh();
    return this.#reader?.id;
  }

  get state(): AgentState {
    if (this.#terminal.exit !== undefined) return "gone";
    if (!this.#reader) return "unknown";
    this.#reader.refresh();
    return this.#terminal.state;
  }

  /** Whether the agent has opened its conversation, and is done, at an empty composer. */
  get isReady(): boolean {
    const { stateReader } = this.#terminal;
    return this.state === "done" && this.#hasOpened() && stateReader.reading.composer.type === "empty";
  }

  /** Whether another process has added a turn to the conversation. This one would answer without it. Ask between Turns. */
  get isBehind(): boolean {
    const seen = this.#lastSeen;
    if (!seen || !this.#reader || !this.#turn?.hasEnded) return false;
    // A person who was attached may have prompted this very process.
    const own = this.#canReset ? 0 : this.#terminal.stateReader.starts - seen.starts;
    return this.#reader.countPromptsAfter(seen.at) > own;
  }

  /** What the open dialog asks. */
  get question(): string | undefined {
    return this.state === "needs-input" ? questionOf(this.#terminal) : undefined;
  }

  /** The conversations that no other process can resume until this one has ended. */
  get lockedConversations(): string[] {
    return this.#terminal.launch.profile?.run.locks_past ? [...this.#usedConversations] : [];
  }

  /** The screen as plain text. */
  get screen(): string {
    return this.#terminal.lastScreen();
  }

  /** What the screen alone says of the agent's state and composer. */
  get reading(): ScreenReading {
    return this.#terminal.stateReader.reading;
  }

  /** The terminal as it is now, with the means to answer a dialog in it. */
  snapshot() {
    const terminal = this.#terminal;
    const { profile } = terminal.launch;
    const { state } = this;
    if (!profile || state === "gone") return undefined;
    const write = async (data: string) => {
      if (terminal.exit !== undefined) return "gone" as const;
      terminal.write(data);
      return undefined;
    };
    const { starts, reading } = terminal.stateReader;
    return {
      instance: String(this.pid),
      profile,
      hasProcess: true,
      // An agent may say that it is working while it shows a dialog.
      reading: reading.state === "needs-input" ? reading : { state },
      screen: terminal.screen.captureColours(),
      ...terminal.screen.size,
      dialogsClosed: starts,
      signalAt: terminal.stateReader.signal && starts,
      press: write,
      paste: (pieces: string[]) => write(pieces.map((piece) => `\x1b[200~${piece}\x1b[201~`).join("")),
    };
  }

  get isAttached(): boolean {
    return this.#terminal.viewers.size > 0;
  }

  /** Call `settle` afterwards, to interrupt a Turn that was aborted. */
  async turn(plan: TurnPlan, options: TurnOptions = {}): Promise<DrivenResult> {
    const startedAt = performance.now();
    this.#validator = plan.jsonSchema && (await loadValidator(plan.jsonSchema));
    const result = await checkedTurn(plan, this.#validator, options.onEvent, (attempt, onEvent) =>
      this.#runTurn(attempt, { ...options, onEvent }),
    );
    this.#noteEnd();
    return { ...result, durationMs: Math.round(performance.now() - startedAt) };
  }

  /**
   * After `needs-input`, waits for a person to answer and for the agent to finish. Returns the Turn's result, or
   * undefined if the dialog came before the prompt. `onDialog` is called when a dialog opens or closes.
   */
  async follow(onDialog: () => void, options: TurnOptions = {}): Promise<DrivenResult | undefined> {
    const turn = this.#turn;
    if (turn) {
      const result = await turn.watch({ ...options, stallMs: options.stallMs ?? STALL_MS, onDialog });
      this.#noteEnd();
      return this.#validator ? checkResult(result, this.#validator).result : result;
    }
    while (!this.isReady && this.#terminal.exit === undefined && !options.signal?.aborted) {
      await this.#terminal.change(DIALOG_MS);
    }
    return undefined;
  }

  /**
   * Interrupts a Turn that has not ended. Returns true if the last Turn ended by itself and the agent is ready for
   * another. Otherwise the caller must close the agent.
   */
  async settle(): Promise<boolean> {
    const terminal = this.#terminal;
    // As in the agents' own print modes, background work ends with the Turn that started it.
    if (this.#turn?.hasEnded && this.#turn.leftWork) return false;
    // The screen is a frame or two behind the signal that the turn is over.
    if (this.#turn?.hasEnded) return terminal.until(() => this.isReady, SETTLE_MS);
    const isInTurn = () => this.state === "running" || this.state === "needs-input";
    // The transcript can show the prompt a moment before the agent says that it is working.
    if (this.#turn?.isUnannounced)
      await terminal.until(() => isInTurn() || terminal.exit !== undefined, INTERRUPT_MS);
    if (!this.#turn || !isInTurn()) return false;
    for (const key of terminal.launch.profile?.run.interrupt ?? []) {
      terminal.write(key);
      await terminal.until(() => false, KEY_GAP_MS);
    }
    // An interrupted agent is not used again: it may put the prompt back in its composer, and leave tools running.
    await terminal.until(() => !isInTurn(), INTERRUPT_MS);
    return false;
  }

  /** Starts a new conversation in the same process. If this returns false, the caller must close the agent. */
  async reset(): Promise<boolean> {
    const isReady = () => this.isReady;
    if (!this.#reader || !this.#screenAtPrompt || !this.#canReset || !isReady()) return false;
    if (!(await resetConversation(this.#terminal, this.#reader, isReady, this.#screenAtPrompt))) return false;
    this.#conversation = { type: "fresh" };
    this.#turn = undefined;
    return true;
  }

  /** `onOutput` is given the current screen, and then all later output. */
  attach(size: { cols: number; rows: number }, onOutput: (data: string) => void): Attachment {
    const terminal = this.#terminal;
    const view = (data: string) => onOutput(data);
    this.#canReset = false;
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

  /** The agent's hooks or plugin read the Turn's `maxTurns` here. */
  get #limitFile(): string {
    return path.join(this.#terminal.folder, "max-replies");
  }

  #noteEnd(): void {
    if (this.#turn?.hasEnded) fs.rmSync(this.#limitFile, { force: true });
    this.#lastSeen = { at: Date.now(), starts: this.#terminal.stateReader.starts };
  }

  async #runTurn(plan: TurnPlan, { signal, onEvent, readyMs = READY_MS, stallMs = STALL_MS }: TurnOptions) {
    const terminal = this.#terminal;
    const reader = this.#reader;
    if (!reader) return commandTurn(terminal, plan, { signal, onEvent, stallMs });
    const giveUp = () => {
      const { state } = this;
      const stuck = state === "gone" ? "exited" : state === "needs-input" ? "needs-input" : "stalled";
      const reason = signal?.aborted ? reasonOf(signal) : stuck;
      return failedTurn(reason, explain(reason, terminal));
    };

    this.#turn = undefined;
    const { maxTurns } = plan;
    if (maxTurns === 0) return failedTurn("max-turns", explain("max-turns", terminal));
    if (!(await this.#becomeReady(readyMs, signal))) return giveUp();
    const mismatch = reader.name === undefined ? undefined : this.#describeMismatch(reader.name);
    if (mismatch) return failedTurn("failed", { message: mismatch, hint: "Check the id and --agent." });

    const hasHistory = this.#conversation.type !== "fresh";
    reader.skip(hasHistory);
    const { command: isCommand } = plan.prompt;
    const collector = new ReplyCollector({ since: hasHistory ? Date.now() : undefined, opened: isCommand });
    const { starts } = terminal.stateReader;
    if (isCommand) this.#canReset = false;
    this.#screenAtPrompt = terminal.stateReader.reading;
    if (maxTurns !== undefined) fs.writeFileSync(this.#limitFile, String(maxTurns));
    const isWarm = this.#usedConversations.size > 0;
    const typed = await typeText(terminal, plan.prompt, { withinMs: stallMs, signal, isWarm });
    if (!typed) return giveUp();
    onEvent?.({ type: "phase", phase: "working" });

    const checkConversation = (id: string) => {
      const fault = isCommand ? undefined : this.#describeMismatch(id);
      this.#usedConversations.add(id);
      this.#conversation = { type: "resume", id };
      return fault;
    };
    this.#turn = new Turn({ terminal, reader, collector, typed, starts, maxTurns, checkConversation });
    return this.#turn.watch({ signal, onEvent, stallMs });
  }

  /** Agents draw the composer before their dialogs, and before they have loaded the conversation to resume. */
  #hasOpened(): boolean {
    const { stateReader, launch } = this.#terminal;
    const isNamed = this.#reader?.name !== undefined;
    if (launch.profile?.run.id.from !== "first-prompt") return isNamed && !this.#reader?.isReopening;
    if (!stateReader.signal) return false;
    if (this.#conversation.type === "fresh" || this.#usedConversations.size > 0) return true;
    return stateReader.reading.reason !== "no-turn-yet" && (this.#conversation.type !== "fork" || isNamed);
  }

  async #becomeReady(withinMs: number, signal: AbortSignal | undefined): Promise<boolean> {
    const terminal = this.#terminal;
    while (await terminal.until(() => this.isReady || this.state === "needs-input", withinMs, signal)) {
      if (this.isReady) return true;
      const ms = terminal.stateReader.knowsDialog ? DIALOG_MS : UNKNOWN_DIALOG_MS;
      if (!(await terminal.until(() => this.state !== "needs-input", ms, signal))) break;
    }
    return false;
  }

  /** Returns undefined if `name`, which is an id or the start of one, fits the conversation that was asked for. */
  #describeMismatch(name: string): string | undefined {
    const { label } = this.#terminal.launch;
    const wanted = this.#conversation.id;
    if (wanted !== undefined) {
      return wanted.startsWith(name)
        ? undefined
        : `${label} opened the conversation ${name} and not ${wanted}.`;
    }
    const isOld = [this.#forkedFrom, ...this.#usedConversations].some((id) => id?.startsWith(name));
    return isOld ? `${label} stayed in the conversation ${name} and started no new one.` : undefined;
  }
}

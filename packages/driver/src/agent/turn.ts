/** Watches one Turn of an agent that has a Profile, from its Enter to its result. */
import { randomUUID } from "node:crypto";
import { CompletionDetector } from "@cueloop/completion-detector";
import type { TurnEvent } from "@cueloop/schema";
import type { CompletionReason } from "@cueloop/schema/internal";
import { explain } from "../explain.ts";
import type { ConversationReader } from "./conversation-reader.ts";
import { type Diagnostics, type DrivenResult, quoted, reasonOf } from "../result.ts";
import type { LiveState } from "../terminal/state-reader.ts";
import type { ReplyCollector } from "./reply-collector.ts";
import type { TerminalProcess } from "../terminal/terminal-process.ts";
import type { TypedPrompt } from "./typing.ts";

/** An agent that is back at its prompt has this long to write down how the turn ended. */
const SETTLE_MS = 2000;
/** An agent can signal a dialog before it draws it. The result quotes the dialog, so it waits this long. */
const DRAW_DIALOG_MS = 2000;
/** How often to poll when every change to the transcript wakes the Turn anyway. */
const SLOW_POLL_MS = 200;

export interface WatchOptions {
  signal?: AbortSignal;
  onEvent?: (event: TurnEvent) => void;
  stallMs: number;
  /** With this, a dialog does not end the Turn. It is called when a dialog opens or closes. */
  onDialog?: () => void;
}

interface Parts {
  terminal: TerminalProcess;
  reader: ConversationReader;
  collector: ReplyCollector;
  typed: TypedPrompt;
  maxTurns: number | undefined;
  /** `StateReader.starts` before the prompt. */
  starts: number;
  /** Says what is wrong if the prompt went to a conversation other than the one that was asked for. */
  checkConversation(id: string): string | undefined;
}

export class Turn {
  readonly #parts: Parts;
  readonly #events: TurnEvent[] = [];
  #sessionId: string | undefined;
  #mismatch: string | undefined;
  #resizedAtOutput = -1;
  #wasDoneWorking = false;
  /** The agent itself ended the Turn, with a reply or an error. */
  hasEnded = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** The agent has left something running in the background. */
  get leftWork(): boolean {
    const { shells, agents } = this.#parts.collector.background;
    return shells + agents > 0;
  }

  /** Whether the agent has taken the prompt, and has yet to say so by its signal or its title. */
  get isUnannounced(): boolean {
    const { terminal, collector, starts } = this.#parts;
    return collector.opened && terminal.stateReader.starts === starts;
  }

  /** This can be called again after `needs-input`, to see the same Turn to its end. */
  async watch(options: WatchOptions): Promise<DrivenResult> {
    const { terminal, reader, maxTurns = Infinity, collector } = this.#parts;
    const detector = new CompletionDetector<CompletionReason>({
      nonce: randomUUID(),
      maxResponseMs: Infinity,
      maxTurns: maxTurns - collector.replies,
      settleMs: SETTLE_MS,
      stallMs: options.stallMs,
    });
    let over = false;
    const done = detector.done().finally(() => {
      over = true;
      terminal.wake();
    });
    options.signal?.addEventListener("abort", terminal.wake);
    detector.onEvent({ type: "prompt-sent" });
    try {
      for (let wasDialog = false; !over;) {
        const isDialog = this.#update(detector, options) === "needs-input";
        if (isDialog !== wasDialog) options.onDialog?.();
        wasDialog = isDialog;
        await terminal.change(reader.isWatched && collector.opened ? SLOW_POLL_MS : undefined);
      }
    } finally {
      detector.cancel();
      options.signal?.removeEventListener("abort", terminal.wake);
    }
    const { reason, isError } = await done;
    if (reason === "needs-input") {
      await terminal.until(
        () => terminal.stateReader.reading.state === "needs-input",
        DRAW_DIALOG_MS,
        options.signal,
      );
    }
    this.hasEnded = !isError || (reason === "failed" && !this.#mismatch);
    return this.#result(reason, isError);
  }

  /** Tells the detector all that is new, and returns the agent's state. */
  #update(
    detector: CompletionDetector<CompletionReason>,
    { signal, onEvent, stallMs, onDialog }: WatchOptions,
  ): LiveState {
    const { terminal, reader, collector, typed, starts, maxTurns = Infinity } = this.#parts;
    const { stateReader, launch } = terminal;
    const tell = (type: string) => detector.onEvent({ type });
    const emit = (event: TurnEvent) => {
      this.#events.push(event);
      onEvent?.(event);
    };

    const before = collector.replies;
    const events = reader
      .take()
      .flatMap((entry) => (collector.replies > maxTurns ? [] : (collector.add(entry) ?? [])));
    const hasWorked = stateReader.starts > starts;
    if (hasWorked || collector.opened) {
      tell("prompt-accepted");
      if (this.#sessionId === undefined && reader.id !== undefined) {
        this.#mismatch = this.#parts.checkConversation(reader.id);
        this.#sessionId = reader.id;
        emit({ type: "session", sessionId: reader.id, agent: launch.kind, cwd: launch.cwd });
      }
    }
    if (!hasWorked && collector.replies === 0) typed.repeatEnter();
    (collector.replies > maxTurns ? events.slice(0, -1) : events).forEach(emit);
    for (let count = before; count < collector.replies; count++) tell("assistant-region-entered");

    const saysDone = hasWorked && stateReader.saysDone;
    const hasReplied = stateReader.signal ? collector.confirmed : collector.text !== undefined;
    // An agent that keeps to the limit itself is left to stop, since its last reply may have more tools to run.
    const isOutOfReplies =
      collector.replies >= maxTurns &&
      collector.needsReply &&
      collector.error === undefined &&
      (launch.profile?.run.reply_limit !== "hooks" || collector.ended || saysDone);
    if (this.#mismatch) tell("turn-failed");
    else if (collector.interrupted) detector.cancel();
    else if (isOutOfReplies) detector.cancel("max-turns");
    else if (collector.error !== undefined && (collector.ended || saysDone)) tell("turn-failed");
    else if (collector.background.agents === 0 && (collector.ended || (saysDone && hasReplied))) {
      tell("turn-ended");
      // Reading the screen would only hold up the result.
      return "done";
    }
    if (terminal.exit !== undefined) detector.cancel("exited");
    if (signal?.aborted) detector.cancel(reasonOf(signal));

    const state = this.#readState(stallMs);
    // The work may have come and gone between two updates.
    const isDoneWorking = hasWorked && state === "done";
    if (isDoneWorking && !this.#wasDoneWorking) detector.onEvent({ type: "state", state: "running" });
    this.#wasDoneWorking = isDoneWorking;
    const isAttended = state === "needs-input" && (onDialog || terminal.viewers.size > 0);
    detector.onEvent(isAttended ? { type: "attended" } : { type: "state", state });
    return state;
  }

  /** A frozen agent's screen still says that it is running. A live one redraws when its terminal changes size. */
  #readState(stallMs: number): LiveState {
    const { terminal } = this.#parts;
    const { state } = terminal;
    if (state !== "running" || terminal.isRedrawing || terminal.stillMs < stallMs / 2) return state;
    if (this.#resizedAtOutput !== terminal.outputs) {
      this.#resizedAtOutput = terminal.outputs;
      const { cols, rows } = terminal.screen.size;
      terminal.resize(cols, rows % 2 === 0 ? rows - 1 : rows + 1);
    }
    return terminal.stillMs < stallMs ? "running" : "unknown";
  }

  #result(reason: CompletionReason, isError: boolean): DrivenResult {
    const { terminal, collector } = this.#parts;
    const { label } = terminal.launch;
    const { signal } = terminal.stateReader;
    const base = {
      ...collector.totals,
      sessionId: this.#sessionId ?? null,
      durationMs: 0,
      events: this.#events,
    };
    const fail = (completionReason: CompletionReason, diagnostics: Diagnostics) => ({
      ...base,
      text: "",
      isError: true,
      completionReason,
      diagnostics,
    });

    if (this.#mismatch) return fail("failed", { message: this.#mismatch, hint: "Check the id and --agent." });
    const error =
      collector.error ?? (signal?.reason === "error" ? (signal.message ?? "it gave no cause") : undefined);
    if (error !== undefined && (reason === "failed" || reason === "prompt")) {
      return fail("failed", { message: `${label} reported an error: ${quoted(error)}` });
    }
    if (isError) return fail(reason, explain(reason, terminal));
    // A Turn with no reply is a success only if the agent signalled its end.
    const text = collector.bestText ?? (reason === "signal" && !collector.endsInRefusal ? "" : undefined);
    if (text !== undefined) return { ...base, text, isError, completionReason: reason, diagnostics: null };
    return fail("failed", {
      message: `${label} went back to its prompt without a reply.`,
      hint: "Its screen may say why.",
      screen: terminal.lastScreen(),
    });
  }
}

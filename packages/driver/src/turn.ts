/** Watches one Turn of an agent that has a Profile, from its Enter to its result. */
import { randomUUID } from "node:crypto";
import { CompletionDetector } from "@cueloop/completion-detector";
import type { TurnEvent, TurnResult } from "@cueloop/schema";
import { explain } from "./explain.ts";
import type { AgentRecord } from "./record.ts";
import { type Diagnostics, quoted, reasonOf } from "./result.ts";
import type { Showing } from "./sight.ts";
import type { Tally } from "./tally.ts";
import type { TerminalProcess } from "./terminal-process.ts";
import type { Typed } from "./typing.ts";

/** An agent that is back at its prompt has this long to write down how the turn ended. */
const SETTLE_MS = 2000;
/** Codex says that it is blocked before it draws the dialog, which the result is to quote. */
const DRAW_DIALOG_MS = 2000;
/** How often to look when every change would wake the watcher anyway. */
const SLOW_LOOK_MS = 200;

export interface Watch {
  signal?: AbortSignal;
  onEvent?: (event: TurnEvent) => void;
  stallMs: number;
  /** A dialog does not end the Turn, and this is told when one opens or closes. */
  onDialog?: () => void;
}

interface Parts {
  process: TerminalProcess;
  record: AgentRecord;
  tally: Tally;
  typed: Typed;
  maxTurns: number | undefined;
  /** `Sight.starts` before the prompt. */
  starts: number;
  /** Says what is wrong if the prompt went to a conversation other than the one that was asked for. */
  checkConversation(id: string): string | undefined;
}

export class Turn {
  readonly #parts: Parts;
  readonly #events: TurnEvent[] = [];
  #sessionId: string | undefined;
  #misplaced: string | undefined;
  #nudgedAt = -1;
  #sawRest = false;
  /** The agent ended it, well or badly, and not the driver. */
  hasEnded = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** The agent has left something running in the background. */
  get leftWork(): boolean {
    const { shells, agents } = this.#parts.tally.background;
    return shells + agents > 0;
  }

  /** It can be called again after `needs-input`, to see the same Turn to its end. */
  async watch(options: Watch): Promise<TurnResult> {
    const { process, record, maxTurns = Infinity, tally } = this.#parts;
    const detector = new CompletionDetector({
      nonce: randomUUID(),
      maxResponseMs: Infinity,
      maxTurns: maxTurns - tally.replies,
      settleMs: SETTLE_MS,
      stallMs: options.stallMs,
    });
    let over = false;
    const done = detector.done().finally(() => {
      over = true;
      process.wake();
    });
    options.signal?.addEventListener("abort", process.wake);
    detector.onEvent({ type: "prompt-sent" });
    try {
      for (let wasDialog = false; !over;) {
        const isDialog = this.#look(detector, options) === "dialog";
        if (isDialog !== wasDialog) options.onDialog?.();
        wasDialog = isDialog;
        await process.change(record.isWatched && tally.opened ? SLOW_LOOK_MS : undefined);
      }
    } finally {
      detector.cancel();
      options.signal?.removeEventListener("abort", process.wake);
    }
    const { reason, isError } = await done;
    if (reason === "needs-input") {
      await process.until(
        () => process.sight.reading.state === "needs-input",
        DRAW_DIALOG_MS,
        options.signal,
      );
    }
    this.hasEnded = !isError || (reason === "failed" && !this.#misplaced);
    return this.#result(reason, isError);
  }

  #look(detector: CompletionDetector, { signal, onEvent, stallMs, onDialog }: Watch): Showing {
    const { process, record, tally, typed, starts, maxTurns = Infinity } = this.#parts;
    const { sight, launch } = process;
    const tell = (type: string) => detector.onEvent({ type });
    const emit = (event: TurnEvent) => {
      this.#events.push(event);
      onEvent?.(event);
    };

    const before = tally.replies;
    const events = record
      .take()
      .flatMap((entry) => (tally.replies > maxTurns ? [] : (tally.add(entry) ?? [])));
    const hasWorked = sight.starts > starts;
    if (hasWorked || tally.opened) {
      tell("prompt-accepted");
      if (this.#sessionId === undefined && record.id !== undefined) {
        this.#misplaced = this.#parts.checkConversation(record.id);
        this.#sessionId = record.id;
        emit({ type: "session", sessionId: record.id, agent: launch.kind, cwd: launch.cwd });
      }
    }
    if (!hasWorked && tally.replies === 0) typed.repeatEnter();
    (tally.replies > maxTurns ? events.slice(0, -1) : events).forEach(emit);
    for (let count = before; count < tally.replies; count++) tell("assistant-region-entered");

    const saysDone = hasWorked && sight.saysDone;
    const hasReplied = sight.status ? tally.confirmed : tally.text !== undefined;
    if (this.#misplaced) tell("turn-failed");
    else if (tally.interrupted) detector.cancel();
    else if (tally.error !== undefined && (tally.ended || saysDone)) tell("turn-failed");
    else if (tally.background.agents === 0 && (tally.ended || (saysDone && hasReplied))) {
      tell("turn-ended");
      // Reading the screen would only hold up the result.
      return "at-prompt";
    }
    if (process.exit !== undefined) detector.cancel("exited");
    if (signal?.aborted) detector.cancel(reasonOf(signal));

    const showing = this.#showing(stallMs);
    // The work may have come and gone between two looks.
    if (hasWorked && showing === "at-prompt" && !this.#sawRest) tell("busy");
    this.#sawRest = hasWorked && showing === "at-prompt";
    tell(showing === "dialog" && (onDialog || process.viewers.size > 0) ? "attended" : showing);
    return showing;
  }

  /** A frozen agent's screen still says that it is busy. A live one redraws when its terminal changes size. */
  #showing(stallMs: number): Showing {
    const { process } = this.#parts;
    const { showing } = process;
    if (showing !== "busy" || process.isRedrawing || process.stillMs < stallMs / 2) return showing;
    if (this.#nudgedAt !== process.outputs) {
      this.#nudgedAt = process.outputs;
      const { cols, rows } = process.screen.size;
      process.resize(cols, rows % 2 === 0 ? rows - 1 : rows + 1);
    }
    return process.stillMs < stallMs ? "busy" : "unreadable";
  }

  #result(reason: string, isError: boolean): TurnResult {
    const { process, tally } = this.#parts;
    const { label } = process.launch;
    const { status } = process.sight;
    const base = { ...tally.totals, sessionId: this.#sessionId ?? null, durationMs: 0, events: this.#events };
    const fail = (completionReason: string, diagnostics: Diagnostics) => ({
      ...base,
      text: "",
      isError: true,
      completionReason,
      diagnostics,
    });

    if (this.#misplaced)
      return fail("failed", { message: this.#misplaced, hint: "Check the id and --agent." });
    const error =
      tally.error ?? (status?.state === "error" ? (status.message ?? "it gave no cause") : undefined);
    if (error !== undefined && (reason === "failed" || reason === "prompt")) {
      return fail("failed", { message: `${label} reported an error: ${quoted(error)}` });
    }
    if (isError) return fail(reason, explain(reason, process));
    // Only the agent's own word makes a Turn with nothing to say a success.
    const text = tally.bestText ?? (reason === "signal" && !tally.endsInRefusal ? "" : undefined);
    if (text !== undefined) return { ...base, text, isError, completionReason: reason, diagnostics: null };
    return fail("failed", {
      message: `${label} went back to its prompt without a reply.`,
      hint: "Its screen may say why.",
      screen: process.lastScreen(),
    });
  }
}

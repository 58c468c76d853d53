/** Runs each Thread's critique, at most one at a time for a Thread, and stores what it finds as each reply comes. */
import { randomBytes } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { settingsReader } from "@cueloop/config/settings";
import { ancestorsOf } from "@cueloop/processes/internal";
import * as review from "@cueloop/review/internal";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import pLimit from "p-limit";
import type { Log } from "../log.ts";
import type { Capturer } from "../sources/capturer.ts";
import type { Environment } from "../sources/environment.ts";
import { stoppingError } from "../stopping.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { Critic, Failure } from "./critic.ts";

export interface CritiqueRequest {
  agent?: string;
  focus?: string;
  env?: Environment;
  /** The setting started it, so it gives way to one that the person asks for. */
  isAutomatic?: boolean;
}

interface Parts {
  threads: ThreadService;
  capturer: Capturer;
  /** Resolves to the prompts that the Thread's author was given, oldest first. */
  taskOf(record: review.ThreadRecord): Promise<string[]>;
  /** Returns whether the round's checks may still send it back to its agent, or have done so. */
  isWithAgent(id: string): boolean;
  home: string;
  log: Log;
}

interface Run {
  /** The id of the critique. */
  id: string;
  request: CritiqueRequest;
  /** The Thread's last Message when the critique began. */
  messageId: string | undefined;
  stop: AbortController;
}

/** Each critic is a whole agent, of some hundred megabytes. Further prompts wait for their turn. */
const MAX_CRITICS = 3;
const STOPPED: Failure = { reason: "stopped", message: "It was stopped before the critic had finished." };

export class CritiqueService {
  readonly #parts: Parts;
  readonly #runs = new Map<string, Run>();
  readonly #pids = new Set<number>();
  readonly #limit = pLimit(MAX_CRITICS);
  readonly #settings = settingsReader();
  /** The Threads whose automatic critique is about to start. */
  readonly #starting = new Set<string>();
  #isClosed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.threads.isCritiqueRunning = (id) => this.#runs.has(id);
    parts.threads.onChange((id, record) => this.#onChange(id, record));
  }

  get hasWork(): boolean {
    return this.#runs.size > 0;
  }

  /** Returns whether this process runs under a critic, as its hooks and MCP servers do. */
  isCritic(pid: number | undefined): boolean {
    if (pid === undefined || this.#pids.size === 0) return false;
    return ancestorsOf(pid).some((ancestor) => this.#pids.has(ancestor.pid));
  }

  /** Resolves once the critique is stored as running or as failed. Asking again for one that is running changes nothing. */
  async start(id: string, request: CritiqueRequest): Promise<void> {
    const { threads } = this.#parts;
    const [{ findCritic }, task] = await Promise.all([
      import("./critic.ts"),
      this.#parts.taskOf(threads.get(id)),
    ]);
    if (this.#isClosed) throw stoppingError();
    const record = threads.get(id);
    if (this.#isAlreadyRunning(record, request)) return;
    if (this.#isEmpty(record))
      throw new CueloopError("invalid_state", "This review is empty, so a critic has nothing to read.");

    let critic: Critic;
    try {
      const env = request.env ?? this.#environmentOf(record);
      critic = findCritic(record, { agent: request.agent, env, home: this.#parts.home });
    } catch (error) {
      const isMisnamed =
        request.agent !== undefined && ["unknown_agent", "unsupported"].includes(errorCode(error) ?? "");
      if (isMisnamed) throw error;
      return this.#end(id, this.#begin(id, request, {}), failureFrom(error));
    }
    const fenceId = randomBytes(6).toString("hex");
    const question = { ...critic, task, focus: request.focus ?? critic.focus, fenceId };
    const { prompts, leftOut } = review.criticPrompts(record, question, threads.texts);
    const run = this.#begin(id, request, {
      critic: critic.label,
      leftOut: leftOut.length > 0 ? leftOut : undefined,
    });
    this.#askAll(record, run, critic, prompts)
      .catch(failureFrom)
      .then((failure) => this.#end(id, run, failure))
      .catch((error: unknown) => this.#report(id, error));
  }

  /**
   * Starts a critique of a text that has had none, if the person's settings ask for that. A text that its checks may
   * send back is not worth a model's turn yet.
   */
  startIfAutomatic(id: string): void {
    if (this.#starting.has(id) || !this.#settings().settings.critique.auto) return;
    this.#starting.add(id);
    this.#soon(id, async () => {
      try {
        const record = this.#parts.threads.find(id);
        if (record && needsCritique(record) && !this.#isEmpty(record) && !this.#parts.isWithAgent(id))
          await this.start(id, { isAutomatic: true });
      } finally {
        this.#starting.delete(id);
      }
    });
  }

  /** Returns false when no critique of this Thread is running. */
  stop(id: string): boolean {
    const run = this.#runs.get(id);
    if (run) this.#end(id, run, STOPPED);
    return run !== undefined;
  }

  /** A critique that was running stays stored as such, and so reads as interrupted from now on. */
  close(): void {
    this.#isClosed = true;
    for (const id of this.#runs.keys()) this.#forget(id);
  }

  #isAlreadyRunning(record: review.ThreadRecord, { agent, focus }: CritiqueRequest): boolean {
    const running = this.#runs.get(record.id)?.request;
    if (!running || review.critiqueOf(record)?.isOutdated) return false;
    if ((agent ?? running.agent) === running.agent && (focus ?? running.focus) === running.focus) return true;
    if (running.isAutomatic) return false;
    throw new CueloopError("busy", `${record.critique?.critic} is still reading this review.`, {
      hint: `Wait for it, or end it with: cueloop critique ${record.id} --stop`,
    });
  }

  #isEmpty(record: review.ThreadRecord): boolean {
    return this.#parts.threads.texts.get(review.currentRevision(record).contentId).trim() === "";
  }

  /** What is stored of an opener's environment has no API keys, so after a restart the daemon's own fills in. */
  #environmentOf(record: review.ThreadRecord): Environment {
    const { env, isRestored } = this.#parts.capturer.environmentOf(record);
    return env && !isRestored ? env : { ...(process.env as Environment), ...env };
  }

  #begin(id: string, request: CritiqueRequest, about: Parameters<typeof review.startCritique>[1]): Run {
    const { critique, messages } = this.#parts.threads.amend(id, (record, context) =>
      review.startCritique(record, about, context),
    );
    this.#forget(id);
    const run = {
      id: critique?.id ?? "",
      request,
      messageId: messages.at(-1)?.id,
      stop: new AbortController(),
    };
    this.#runs.set(id, run);
    return run;
  }

  /** Resolves to the first failure, or to undefined when every part has had its reply. */
  async #askAll(
    record: review.ThreadRecord,
    run: Run,
    critic: Critic,
    prompts: string[],
  ): Promise<Failure | undefined> {
    const { signal } = run.stop;
    const read = review.currentRevision(record);
    for (const [index, prompt] of prompts.entries()) {
      const findings = await this.#limit(() =>
        signal.aborted ? STOPPED : critic.ask(prompt, signal, this.#pids),
      );
      if (signal.aborted) return STOPPED;
      if (!Array.isArray(findings)) {
        const progress = index > 0 ? ` It had read ${index} of ${prompts.length} parts.` : "";
        return { ...findings, message: findings.message + progress };
      }
      this.#parts.threads.amend(record.id, (now, context) =>
        review.addFindings(now, { id: run.id, findings, read }, context),
      );
    }
    return undefined;
  }

  #end(id: string, run: Run, failure: Failure | undefined): void {
    if (this.#runs.get(id) !== run) return;
    this.#forget(id);
    this.#parts.threads.amend(id, (record, context) =>
      review.endCritique(record, { id: run.id, failure }, context),
    );
  }

  #forget(id: string): void {
    this.#runs.get(id)?.stop.abort();
    this.#runs.delete(id);
  }

  #onChange(id: string, record: review.ThreadRecord | undefined): void {
    if (!record) return this.#forget(id);
    const message = review.currentMessage(record);
    const run = this.#runs.get(id);
    if (run && message?.outcome === "approved" && message.id !== run.messageId)
      this.#soon(id, () => this.stop(id));

    if (record.critique?.revision !== review.currentRevision(record).revision) this.startIfAutomatic(id);
  }

  /** A listener runs inside a change, which has to be answered first. */
  #soon(id: string, work: () => unknown): void {
    void nextTurn()
      .then(() => this.#isClosed || work())
      .catch((error: unknown) => this.#report(id, error));
  }

  #report(id: string, error: unknown): void {
    if (!this.#isClosed) this.#parts.log(`cannot go on with the critique of ${id}: ${errorMessage(error)}`);
  }
}

function needsCritique(record: review.ThreadRecord): boolean {
  const isForCritic = (record.type === "diff" || record.type === "plan") && !record.meta.workbench;
  return isForCritic && !review.currentMessage(record) && review.critiqueOf(record)?.isOutdated !== false;
}

const failureFrom = (error: unknown): Failure => ({
  reason: errorCode(error) ?? "internal",
  message: errorMessage(error),
  hint: error instanceof CueloopError ? error.hint : undefined,
});

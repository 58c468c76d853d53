/**
 * Reads a pull request's review threads whenever its diff has been found current, so they follow the same poll. It never
 * holds up the diff, and a failure is shown beside the threads that were read before.
 */
import { readReviewThreads } from "@cueloop/git/internal";
import * as review from "@cueloop/review/internal";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import type { Log } from "../log.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { Capturer } from "./capturer.ts";
import { pollMs, rateLimits } from "./kinds/pull-request.ts";
import type { LiveDiffs } from "./live-diffs.ts";

export class ReviewThreadReader {
  readonly #threads: ThreadService;
  readonly #capturer: Capturer;
  readonly #running = new Map<string, Promise<void>>();
  /** Until `at`, the poll reads a Thread's review threads again only if its commit has changed. */
  readonly #due = new Map<string, { at: number; headCommit?: string }>();

  constructor(threads: ThreadService, capturer: Capturer, liveDiffs: LiveDiffs, log: Log) {
    this.#threads = threads;
    this.#capturer = capturer;
    threads.onChange((id, record) => record ?? this.#due.delete(id));
    liveDiffs.onResult((id, result) => {
      const record = threads.find(id);
      if (result !== "current" || record?.source?.kind !== "pr" || this.#running.has(id)) return;
      const due = this.#due.get(id);
      if (due && due.headCommit === record.headCommit && Date.now() < due.at) return;
      this.read(id).catch((error: unknown) => {
        if (errorCode(error) !== "stopping")
          log(`cannot store the review threads of ${id}: ${errorMessage(error)}`);
      });
    });
  }

  /** Resolves once the threads as they are now, or the reason why they cannot be read, have been stored. */
  async read(id: string): Promise<void> {
    const start = () => this.#readAndStore(id);
    const running = this.#running.get(id)?.then(start, start) ?? start();
    this.#running.set(id, running);
    try {
      await running;
    } finally {
      if (this.#running.get(id) === running) this.#running.delete(id);
    }
  }

  async #readAndStore(id: string): Promise<void> {
    const record = this.#threads.get(id);
    const { source, headCommit } = record;
    if (source?.kind !== "pr") {
      throw new CueloopError("invalid_params", "This review is not of a pull request.", {
        hint: "Open one with: cueloop review PR",
      });
    }
    const { url } = source;
    const reading = await this.#capturer
      .runFor(record, (context) => rateLimits.run(url, context, () => readReviewThreads(url, context)))
      .catch((error: unknown) => {
        if (errorCode(error) === "stopping") throw error;
        const hint = error instanceof CueloopError ? error.hint : undefined;
        return { failure: [errorMessage(error), hint].filter(Boolean).join(" "), requests: 1 };
      });
    if (!this.#threads.find(id)) return;
    // A list that takes several requests sits out as many polls, so a long one costs no more of the rate limit.
    this.#due.set(id, { at: Date.now() + (reading.requests - 0.5) * pollMs(), headCommit });
    const stored = "failure" in reading ? { failure: reading.failure } : reading;
    this.#threads.amend(id, (now, context) => review.noteReviewThreads(now, stored, context));
  }
}

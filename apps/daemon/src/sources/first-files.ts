/** Gives a screen the first files of a diff, so that it can paint while the rest is being captured and stored. */
import type { FirstFiles } from "@cueloop/protocol/internal";
import type { Source } from "@cueloop/schema";
import type { Caller } from "../handler.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import { unapprovedDiffOf } from "./continuation.ts";
import type { CaptureContext } from "./source-kind.ts";

export class FirstFilesWaiters {
  readonly #threads: ThreadService;
  readonly #waiters = new WeakMap<Caller, (files: FirstFiles | null) => void>();

  constructor(threads: ThreadService) {
    this.#threads = threads;
  }

  wait(caller: Caller): Promise<FirstFiles | null> {
    this.end(caller);
    return new Promise((resolve) => this.#waiters.set(caller, resolve));
  }

  /** Answers a caller who is still waiting. */
  end(caller: Caller, files: FirstFiles | null = null): void {
    this.#waiters.get(caller)?.(files);
    this.#waiters.delete(caller);
  }

  /** Returns undefined unless that caller is waiting. */
  showTo(caller: Caller, { isNewThread }: { isNewThread: boolean }): CaptureContext["showFirstFiles"] {
    if (!this.#waiters.has(caller)) return undefined;
    return (source, files) =>
      this.end(caller, isNewThread || !this.#isUnderReview(source, files.repoRoot) ? files : null);
  }

  /** A review that has been worked on opens with its comments and folds, or on what is new, so the screen would jump. */
  #isUnderReview(source: Source, repoRoot: string): boolean {
    const record = unapprovedDiffOf(this.#threads, source, repoRoot);
    if (!record) return false;
    const { messages, annotations, curation, viewedPaths = [] } = record;
    return messages.length + annotations.length + viewedPaths.length > 0 || curation !== undefined;
  }
}

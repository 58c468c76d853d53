/**
 * Keeps each diff that has no verdict up to date with its work tree or its pull request. What is followed
 * comes from the stored Threads alone, so it stops at a verdict, and starts with a revision or a restart.
 * A diff that cannot be taken again keeps its text, is marked stale, and is tried again until it can be.
 */
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { durationFromEnv } from "@cueloop/config/internal";
import type { WorkTreeChange, WorkTreeWatch } from "@cueloop/git";
import * as review from "@cueloop/review/internal";
import { CueloopError, errorMessage, type Source } from "@cueloop/schema";
import type { Log } from "../log.ts";
import { stoppingError } from "../stopping.ts";
import { type Captured, captureSource } from "./capture.ts";
import type { Stale, ThreadService } from "./thread-service.ts";

/** Whoever started the daemon or opened the diff is served first. */
const RESUME_AFTER_MS = 1000;
const WATCH_AFTER_MS = 100;
const CATCH_UP_AFTER_MS = 200;
const PULL_REQUEST_POLL_MS = 30_000;
/** The pause before a stale diff is tried again doubles from the first of these to the second. */
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;

/** Why a diff is taken again: a change that was seen, a look for one that was missed, or a client's word. */
type Cause = WorkTreeChange | "catch-up" | "poll" | "asked";
type LiveSource = Extract<Source, { kind: "git" | "pr" }>;

interface Followed {
  source: LiveSource;
  stop: () => void;
  failures: number;
  retry?: NodeJS.Timeout;
}

interface Tree {
  watch: Promise<WorkTreeWatch>;
  ids: Set<string>;
}

export class LiveDiffs {
  readonly #threads: ThreadService;
  readonly #log: Log;
  readonly #followed = new Map<string, Followed>();
  readonly #trees = new Map<string, Tree>();
  /** Captures are made one at a time, since each can take all of a disk's attention. */
  readonly #due = new Map<string, Cause>();
  readonly #closed = new AbortController();
  readonly #startedAt = new Date().toISOString();
  readonly #resumeTimer = setTimeout(() => this.#resume(), RESUME_AFTER_MS).unref();
  #working = false;

  constructor(threads: ThreadService, log: Log) {
    this.#threads = threads;
    this.#log = log;
    threads.onChange((id, record) => this.#follow(id, record));
  }

  /** Resolves to whether the text changed. */
  refresh(id: string): Promise<boolean> {
    review.assertPending(this.#threads.get(id));
    return this.#attempt(id, "asked");
  }

  /** Whether an approval must wait for `check`. A pull request is asked again only once a poll has failed. */
  needsCheck(id: string): boolean {
    const record = this.#threads.get(id);
    return (
      this.#threads.staleOf(id) !== undefined ||
      (hasKnownSource(record) && liveSource(record)?.kind === "git")
    );
  }

  /** Takes the diff again now, so that a failure which no watch has told of yet is found. Resolves to that failure. */
  async check(id: string): Promise<Stale | undefined> {
    this.#follow(id, this.#threads.get(id));
    await this.#try(id, this.#followed.get(id)?.source.kind === "pr" ? "poll" : "catch-up");
    return this.#threads.staleOf(id);
  }

  close(): void {
    this.#closed.abort();
    clearTimeout(this.#resumeTimer);
    for (const id of this.#followed.keys()) this.#follow(id, undefined);
  }

  #resume(): void {
    try {
      const { store } = this.#threads;
      const rows = store.catalog.rows("pending diff");
      store.each(
        rows.map(({ summary }) => summary.id),
        (record) => this.#follow(record.id, record),
      );
    } catch (error) {
      this.#log(`cannot resume live diffs: ${errorMessage(error)}`);
    }
  }

  #follow(id: string, record: review.ThreadRecord | undefined): void {
    const source = record && liveSource(record);
    const known = this.#followed.get(id);
    if (source && !known) {
      const stop = source.kind === "pr" ? this.#poll(id) : this.#watch(id, source.repoRoot);
      this.#followed.set(id, { source, stop, failures: 0 });
    } else if (known && !source) {
      known.stop();
      clearTimeout(known.retry);
      this.#followed.delete(id);
      this.#due.delete(id);
      this.#threads.setStale(id, undefined);
    }
  }

  #poll(id: string): () => void {
    let timer: NodeJS.Timeout | undefined;
    let stopped = false;
    const later = (delayMs: number) => {
      if (!stopped)
        timer = setTimeout(() => void this.#try(id, "poll").then(() => later(pollMs())), delayMs).unref();
    };
    later(CATCH_UP_AFTER_MS);
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }

  #watch(id: string, root: string): () => void {
    const tree = this.#trees.get(root) ?? this.#startWatch(root, new Set());
    tree.ids.add(id);
    this.#catchUp(id, tree);
    return () => {
      tree.ids.delete(id);
      if (tree.ids.size === 0) this.#stopWatch(root);
    };
  }

  #startWatch(root: string, ids: Set<string>): Tree {
    const onChange = (change: WorkTreeChange) => ids.forEach((each) => this.#queue(each, change));
    const start = async () => {
      await sleep(WATCH_AFTER_MS, undefined, { ref: false });
      return (await import("@cueloop/git")).watchWorkTree(root, onChange);
    };
    const tree = { watch: start(), ids };
    this.#trees.set(root, tree);
    return tree;
  }

  #stopWatch(root: string): void {
    this.#trees.get(root)?.watch.then(
      (watch) => watch.close(),
      () => {}, // It never started.
    );
    this.#trees.delete(root);
  }

  /** Looks for what changed before the watch began. */
  #catchUp(id: string, { watch }: Tree): void {
    watch
      .then(({ ready }) => ready)
      .then(
        () => setTimeout(() => this.#queue(id, "catch-up"), CATCH_UP_AFTER_MS).unref(),
        (error: unknown) => this.#onFailure(id, error),
      );
  }

  #queue(id: string, cause: Cause): void {
    const source = this.#followed.get(id)?.source;
    if (source?.kind !== "git") return;
    // Staging or committing does not take the work tree's diff from under its reader.
    if (cause === "git" && !source.spec.staged && !source.spec.revision?.includes("..")) return;
    if (this.#due.get(id) !== "files") this.#due.set(id, cause);
    if (!this.#working) void this.#work();
  }

  async #work(): Promise<void> {
    this.#working = true;
    for (const [id, cause] of this.#due) {
      this.#due.delete(id);
      await this.#try(id, cause);
    }
    this.#working = false;
  }

  async #try(id: string, cause: Cause): Promise<void> {
    // `#attempt` has noted the failure.
    await this.#attempt(id, cause).catch(() => {});
  }

  async #attempt(id: string, cause: Cause): Promise<boolean> {
    try {
      const changed = await this.#refresh(id, cause);
      this.#onSuccess(id);
      return changed;
    } catch (error) {
      this.#onFailure(id, error);
      throw error;
    }
  }

  #onSuccess(id: string): void {
    const followed = this.#followed.get(id);
    if (!followed?.failures) return;
    followed.failures = 0;
    clearTimeout(followed.retry);
    this.#threads.setStale(id, undefined);
    // The tree may have been moved or made again, which its watch would not survive.
    const root = followed.source.kind === "git" ? followed.source.repoRoot : "";
    const ids = this.#trees.get(root)?.ids;
    if (!ids) return;
    this.#stopWatch(root);
    const tree = this.#startWatch(root, ids);
    for (const each of ids) this.#catchUp(each, tree);
  }

  #onFailure(id: string, error: unknown): void {
    const followed = this.#followed.get(id);
    const record = this.#threads.store.get(id);
    if (!followed || !record || !hasKnownSource(record)) return;
    const stale = {
      detail: errorMessage(error),
      hint: error instanceof CueloopError ? error.hint : undefined,
    };
    if (this.#threads.setStale(id, stale)) this.#log(`cannot bring ${id} up to date: ${stale.detail}`);
    const delayMs = Math.min(FIRST_RETRY_MS * 2 ** followed.failures++, LONGEST_RETRY_MS);
    clearTimeout(followed.retry);
    // A pull request's next poll is its retry.
    followed.retry = setTimeout(() => this.#queue(id, "catch-up"), delayMs).unref();
  }

  async #refresh(id: string, cause: Cause): Promise<boolean> {
    const before = this.#threads.get(id);
    const source = liveSource(before);
    if (!source) return false;
    const captured = await (source.kind === "pr"
      ? this.#fetch(before, source, cause)
      : captureSource(source));
    if (this.#closed.signal.aborted) throw stoppingError();
    const now = this.#threads.get(id);
    if (!captured || !liveSource(now)) return false;
    // Text that came in meanwhile may be newer than this capture, or older.
    if (JSON.stringify(now.revisions) !== JSON.stringify(before.revisions)) {
      return this.#refresh(id, cause === "asked" ? cause : source.kind === "pr" ? "poll" : "catch-up");
    }
    if (!isNews(now, captured, cause)) return false;
    const after = this.#threads.amend(id, (record, context) => review.refreshDiff(record, captured, context));
    return review.currentRevision(after).contentId !== review.currentRevision(now).contentId;
  }

  async #fetch(
    record: review.ThreadRecord,
    source: Source & { kind: "pr" },
    cause: Cause,
  ): Promise<Captured | undefined> {
    const place = { cwd: record.workspace.repoRoot, signal: this.#closed.signal };
    if (cause === "poll") {
      const { headCommit } = await (await import("@cueloop/git")).readPullRequest(source.url, place);
      if (headCommit === record.headCommit) return undefined;
      // Text that has only just been submitted is taken to show the head as it is. Older text may have missed a push.
      const { contentId, submittedAt } = review.currentRevision(record);
      if (record.headCommit === undefined && submittedAt >= this.#startedAt) {
        return { content: this.#threads.texts.get(contentId), headCommit };
      }
    }
    return captureSource(source, place);
  }
}

function pollMs(): number {
  try {
    return durationFromEnv(process.env, "CUELOOP_PR_POLL_MS", PULL_REQUEST_POLL_MS);
  } catch {
    // It is no duration, and a timer has nobody to say that to.
    return PULL_REQUEST_POLL_MS;
  }
}

/** A diff that an adapter created has no Source. It is taken to be of its pull request, or else of its work tree. */
function liveSource(record: review.ThreadRecord): LiveSource | undefined {
  const { type, meta, workspace, head } = record;
  const source = review.pinnedSource(record.source);
  if (type !== "diff" || meta.snapshot || head !== undefined || review.currentMessage(record))
    return undefined;
  if (source) return source.kind === "git" || source.kind === "pr" ? source : undefined;
  if (meta.pr !== undefined) return { kind: "pr", url: meta.pr };
  return { kind: "git", repoRoot: workspace.repoRoot, spec: { staged: false, base: false, paths: [] } };
}

/** False where the Source is only a guess that has never given a diff. A failure then says nothing of the text. */
function hasKnownSource({ source, replaced }: review.ThreadRecord): boolean {
  return source !== undefined || replaced !== undefined;
}

function isNews(record: review.ThreadRecord, { content }: Captured, cause: Cause): boolean {
  if (cause !== "git" && cause !== "catch-up") return true;
  // Nothing is left once the work has been committed, and it is still that work which is under review.
  if (content === "") return false;
  const { filesId, submittedAt } = review.currentRevision(record);
  const isOurCapture = filesId !== undefined && hasKnownSource(record);
  if (isOurCapture || (record.source && cause === "git")) return true;
  // Text that an adapter or a person handed in is not ours byte for byte, so only a later edit replaces it.
  const submitted = Date.parse(submittedAt);
  return review.parsePatch(content).some((file) => {
    const stats = fs.lstatSync(path.join(record.workspace.repoRoot, file.path), { throwIfNoEntry: false });
    return stats !== undefined && stats.ctimeMs > submitted + 1;
  });
}

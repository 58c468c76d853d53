/**
 * Runs a diff's checks when a round of it opens, and when they are asked for. An edit to a live diff starts nothing: it
 * only makes the results out of date. A Thread has at most one run, and a run for a newer text takes its place.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { currentMessage, currentRevision, type ThreadRecord } from "@cueloop/review/internal";
import { errorMessage, printable } from "@cueloop/schema";
import type { CheckResult } from "@cueloop/schema/internal";
import { isCheckFailure, isCheckUnderWay, notesInOutput } from "@cueloop/view-model/internal";
import type { Log } from "../log.ts";
import { checkableSourceOf } from "../sources/table.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import { type Check, type CheckList, idOfChecks } from "./check-list.ts";
import { type CheckRecord, type CheckRecords, isForCurrentText, resultsFor } from "./check-records.ts";
import type { CheckReports } from "./check-reports.ts";
import { TreeQueue } from "./tree-queue.ts";
import type { TreeRunner } from "./tree-runner.ts";

/** Results that are out of date get one more run without being asked. A check may itself be what changes the tree. */
const MAX_RUNS_OF_A_TEXT = 2;

const NOT_ALLOWED =
  "The repository proposes it. To read it and allow it, run this there: cueloop check --allow";
const NOT_IN_TREE =
  "It was not run, because the files in the work tree are not exactly those of this diff. If they were still changing, run it again. If this diff is of a range or of the index, review the work tree itself, with: cueloop diff";

interface Parts {
  threads: ThreadService;
  list: CheckList;
  records: CheckRecords;
  reports: CheckReports;
  runner: TreeRunner;
  log: Log;
}

interface Run {
  controller: AbortController;
  ended: Promise<void>;
}

export class CheckService {
  readonly #parts: Parts;
  readonly #queue = new TreeQueue();
  readonly #runs = new Map<string, Run>();
  #isClosed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get hasWork(): boolean {
    return this.#runs.size > 0;
  }

  /** Runs the checks unless this text has had them. `by` says who has brought the text. */
  onRound(id: string, by: "agent" | "person"): void {
    const { threads, records, list } = this.#parts;
    const thread = threads.find(id);
    if (!thread || currentMessage(thread) || !checkableSourceOf(thread)) return;
    const checks = list.of(thread.workspace.repoRoot);
    const stored = records.get(id);
    if (!stored && checks.length === 0) return;
    // The agent is still at work on a report, and a second failure now would use up its last return.
    const hasReport = stored?.report?.deliveredAt !== undefined && stored.verdicts === thread.messages.length;
    if (hasReport && by === "person") return;
    if (stored && !hasReport && isSameRun(stored, thread, checks)) {
      const isUnsure = stored.results.some(({ status }) => status === "out-of-date");
      if (this.#runs.has(id) || !isUnsure || stored.runs >= MAX_RUNS_OF_A_TEXT) return this.resume(id);
    }
    this.#start(thread, checks, "round");
  }

  /** Runs the checks on request. A run of the same checks on the same text that is under way is left to finish. */
  run(thread: ThreadRecord, by: "agent" | "person"): void {
    const checks = this.#parts.list.of(thread.workspace.repoRoot);
    const stored = this.#parts.records.get(thread.id);
    if (stored?.results.some(isCheckUnderWay) && isSameRun(stored, thread, checks)) this.resume(thread.id);
    else if (stored || checks.length > 0) this.#start(thread, checks, by);
  }

  /** Starts again a run that an earlier daemon did not finish. */
  resume(id: string): void {
    const { threads, records, list } = this.#parts;
    const stored = records.get(id);
    const thread = stored?.results.some(isCheckUnderWay) && !this.#runs.has(id) && threads.find(id);
    if (stored && thread) this.#start(thread, list.of(thread.workspace.repoRoot), stored.cause);
  }

  stop(id: string): void {
    this.#runs.get(id)?.controller.abort();
    this.#runs.delete(id);
    this.#endUnfinished(id, { status: "error", detail: "It was stopped." });
  }

  forget(id: string): void {
    this.#runs.get(id)?.controller.abort();
    this.#parts.records.delete(id);
  }

  async results(id: string, waitMs = 0): Promise<CheckResult[]> {
    const { threads, records } = this.#parts;
    this.resume(id);
    const run = this.#runs.get(id);
    if (run && waitMs > 0) await Promise.race([run.ended, sleep(waitMs, undefined, { ref: false })]);
    const thread = threads.get(id);
    const stored = records.get(id);
    return stored ? resultsFor(stored, thread) : [];
  }

  close(): void {
    this.#isClosed = true;
    for (const { controller } of this.#runs.values()) controller.abort();
  }

  #start(thread: ThreadRecord, checks: Check[], cause: CheckRecord["cause"]): void {
    if (this.#isClosed) return;
    const { list, records, reports, log } = this.#parts;
    const { id, workspace, messages } = thread;
    const { revision, contentId } = currentRevision(thread);
    const stored = records.get(id);
    // A verdict starts the count of returns again.
    const before = stored?.verdicts === messages.length ? stored : undefined;
    const isSameText = before?.contentId === contentId;
    const report = before?.report;
    const keepsReport = cause !== "round" && (isSameText || report?.deliveredAt !== undefined);
    records.put(id, {
      revision,
      contentId,
      checksId: idOfChecks(checks),
      results: [...checks.map(firstResultOf), ...unreadEntries(list.proposal(workspace.repoRoot).warnings)],
      notes: [],
      cause,
      runs: isSameText ? before.runs + 1 : 1,
      mayReturn: cause === "round" && checks.some(goesBack) && reports.hasRecipient(thread),
      returns: before?.returns ?? 0,
      verdicts: messages.length,
      report: keepsReport ? report : undefined,
    });
    this.#runs.get(id)?.controller.abort();
    if (!checks.some(({ isAllowed }) => isAllowed)) return;

    const controller = new AbortController();
    const { signal } = controller;
    const askedAt = performance.now();
    const ended = this.#queue
      .run(workspace.repoRoot, () => this.#work(id, checks, askedAt, signal))
      .catch((error: unknown) => {
        if (!signal.aborted) this.#endUnfinished(id, { status: "error", detail: errorMessage(error) });
      })
      .catch((error: unknown) => log(`cannot store the checks of ${id}: ${errorMessage(error)}`))
      .finally(() => this.#runs.get(id)?.controller === controller && this.#runs.delete(id));
    this.#runs.set(id, { controller, ended });
  }

  async #work(id: string, checks: Check[], askedAt: number, signal: AbortSignal): Promise<void> {
    const { threads, records, reports, runner } = this.#parts;
    signal.throwIfAborted();
    const tree = await runner.pin(id, signal);
    signal.throwIfAborted();
    if (!tree) return this.#endUnfinished(id, { status: "out-of-date", detail: NOT_IN_TREE });
    const { revision, contentId } = currentRevision(tree.thread);
    const root = tree.thread.workspace.repoRoot;

    const store = (index: number, changes: Partial<CheckResult>) => {
      signal.throwIfAborted();
      const stored = records.get(id);
      if (!stored) return;
      const results = stored.results.map((result, at) => (at === index ? { ...result, ...changes } : result));
      const paths = () => threads.texts.patch(contentId).map(({ path }) => path);
      const notes = results
        .filter(isCheckFailure)
        .flatMap((each) => notesInOutput(each, { paths: paths(), root }));
      const next = { ...stored, revision, contentId, results, notes };
      const judged = results.filter((_, at) => checks[at] && goesBack(checks[at]));
      // The last result and the report are one write, so that a crash cannot come between them.
      const isLast = !results.some(isCheckUnderWay);
      records.put(id, { ...next, ...(isLast && reports.afterRun(next, threads.get(id), judged)) });
    };

    for (const [index, check] of checks.entries()) {
      if (!check.isAllowed) continue;
      store(index, { status: "running" });
      store(index, await runner.run(check, tree, askedAt, signal));
    }
    reports.announce(id);
  }

  #endUnfinished(id: string, ending: Pick<CheckResult, "status" | "detail">): void {
    const { records } = this.#parts;
    const results = records.get(id)?.results ?? [];
    if (!results.some(isCheckUnderWay)) return;
    records.update(id, {
      results: results.map((each) => (isCheckUnderWay(each) ? { ...each, ...ending } : each)),
    });
  }
}

export const goesBack = ({ returns, isAllowed }: Check): boolean => returns && isAllowed;

const firstResultOf = ({ name, command, isAllowed }: Check): CheckResult => ({
  name,
  command,
  output: "",
  ...(isAllowed ? { status: "queued" } : { status: "not-allowed", detail: NOT_ALLOWED }),
});

/** An entry that could not be read is a check that did not pass, so the others must not read as "checks passed". */
function unreadEntries(warnings: string[]): CheckResult[] {
  if (warnings.length === 0) return [];
  const detail = printable(warnings.join("\n"));
  return [{ name: "a check in the settings", command: "", output: "", status: "error", detail }];
}

function isSameRun(stored: CheckRecord, thread: ThreadRecord, checks: Check[]): boolean {
  const isSameRound = stored.revision === currentRevision(thread).revision;
  return isSameRound && isForCurrentText(stored, thread) && stored.checksId === idOfChecks(checks);
}

/** Puts together the daemon's work on checks: running them, taking failures back, and showing their results. */
import { errorMessage } from "@cueloop/schema";
import type { CheckResult } from "@cueloop/schema/internal";
import type { Store } from "@cueloop/store";
import type { AgentRegistry } from "../agents/registry.ts";
import type { Clock } from "../clock.ts";
import type { Log } from "../log.ts";
import type { Notifier } from "../notifications/notifier.ts";
import type { openSources } from "../sources/sources.ts";
import type { Subscribers } from "../subscribers.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import { AttentionGate } from "./attention-gate.ts";
import { CheckList } from "./check-list.ts";
import { CheckRecords, isForCurrentText, resultsFor } from "./check-records.ts";
import { CheckReports } from "./check-reports.ts";
import { CheckService } from "./check-service.ts";
import { withPassedCommentsClosed } from "./failure-comments.ts";
import { checkHandlers } from "./handlers.ts";
import { TreeRunner } from "./tree-runner.ts";

/** Unfinished runs start again after this long, by when the commands that a killed daemon left have ended. */
const RESUME_AFTER_MS = 2500;

const EXCERPT_LINES = 3;
const MAX_EXCERPT_CHARS = 400;

interface Parts {
  store: Store;
  threads: ThreadService;
  sources: Pick<ReturnType<typeof openSources>, "capturer" | "liveDiffs" | "onRound">;
  agents: AgentRegistry;
  subscribers: Subscribers;
  notifier: Notifier;
  clock: Clock;
  log: Log;
}

export type Checks = ReturnType<typeof openChecks>;

export function openChecks({ store, sources, ...given }: Parts) {
  const { threads, clock, log } = given;
  const records = new CheckRecords(store, log);
  const parts = { ...given, ...sources, records, list: new CheckList(store) };
  const reports = new CheckReports({ ...parts, onChange: (id) => gate.update(id) });
  const gate: AttentionGate = new AttentionGate({ ...parts, reports });
  const service = new CheckService({ ...parts, reports, runner: new TreeRunner(parts) });

  /** Whatever goes wrong with its checks, a review goes on. */
  function logged<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      log(`cannot go on with checks: ${errorMessage(error)}`);
      return undefined;
    }
  }

  records.onChange((id) => {
    const [stored, thread] = [records.get(id), threads.find(id)];
    if (stored && thread)
      logged(() => threads.amend(id, (now) => withPassedCommentsClosed(now, resultsFor(stored, now))));
    gate.update(id);
  });
  threads.onChange((id, thread) =>
    logged(() => {
      if (!thread) service.forget(id);
      gate.onThreadChange(id);
    }),
  );
  sources.onRound((id, by) => {
    logged(() => service.onRound(id, by));
    logged(() => gate.onCaptured(id));
  });
  threads.addToViews(({ id, view, status }) =>
    logged(() => {
      // A long list of finished reviews must not cost a read for each.
      const stored = view === "summary" && status === "resolved" ? undefined : records.get(id);
      const thread = stored?.results.length ? threads.find(id) : undefined;
      if (!stored || !thread) return undefined;
      const results = resultsFor(stored, thread).map(summarise);
      const checks = { results, returns: stored.returns, withAgent: gate.withAgent(id) };
      const hasNotes = view === "discussion" && isForCurrentText(stored, thread);
      return hasNotes ? { checks, checkNotes: stored.notes } : { checks };
    }),
  );
  const cancelResume = clock.after(RESUME_AFTER_MS, () =>
    logged(() => {
      for (const { id } of records.ids.size > 0 ? threads.queries.pendingDiffs() : []) {
        if (!records.ids.has(id)) continue;
        service.resume(id);
        gate.update(id);
      }
    }),
  );

  return {
    /** An agent that waits for its verdict has finished its work, though its turn goes on. */
    async beforeAgentWaits(id: string): Promise<void> {
      if (!records.get(id)?.results.length) return;
      await sources.liveDiffs.checkForRead(id);
      logged(() => service.onRound(id, "agent"));
      gate.onAgentWaits(id);
    },
    reports,
    gate,
    handlers: checkHandlers({ ...parts, reports, service }),
    hasWork: () => service.hasWork,
    close() {
      cancelResume();
      gate.close();
      service.close();
    },
  };
}

function summarise({ name, status, output, detail }: CheckResult) {
  if (status === "passed") return { name, status };
  const said = (status !== "failed" && detail) || output;
  const lines = said.trimEnd().slice(-MAX_EXCERPT_CHARS).toWellFormed().split("\n").filter(Boolean);
  return { name, status, excerpt: lines.slice(-EXCERPT_LINES).join("\n") || undefined };
}

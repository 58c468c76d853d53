/** Puts together the daemon's work on checks: running them, taking failures back, and showing their results. */
import { errorMessage } from "@cueloop/schema";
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
import { checkHandlers } from "./handlers.ts";
import { TreeRunner } from "./tree-runner.ts";

/** A command that a killed daemon left has two seconds to end, and must not meet its own second run. */
const RESUME_AFTER_MS = 2500;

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

  records.onChange((id) => gate.update(id));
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
      const results = resultsFor(stored, thread).map(({ name, status }) => ({ name, status }));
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
    service,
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

/** Puts together the daemon's work on Sources: opening, capturing, watching and reading them. */
import type { ChangeService } from "../changes/change-service.ts";
import { changeHandlers } from "../changes/handlers.ts";
import { nextRoundOpener } from "../deliveries/rounds.ts";
import type { Log } from "../log.ts";
import type { Subscribers } from "../subscribers.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { Binder } from "./binder.ts";
import { Capturer } from "./capturer.ts";
import { DiffWatches } from "./diff-watches.ts";
import { imageHandlers } from "./image-handlers.ts";
import { LiveDiffs } from "./live-diffs.ts";
import { openHandlers } from "./open-handlers.ts";
import { readHandlers } from "./read-handlers.ts";
import { ReviewThreadReader } from "./review-thread-reader.ts";
import { repoHandlers } from "../compat/repo-handlers.ts";
import type { RoundListener } from "./source-kind.ts";
import { kindOf } from "./table.ts";

export type SourceMethod = keyof ReturnType<ReturnType<typeof openSources>["handlers"]>;

export function openSources(
  threads: ThreadService,
  changes: ChangeService,
  subscribers: Subscribers,
  log: Log,
) {
  const capturer = new Capturer(threads, changes);
  const liveDiffs = new LiveDiffs(threads, capturer, log);
  const watches = new DiffWatches(threads, capturer, liveDiffs);
  threads.onChange((_, record) => {
    if (record?.source && record.messages.length > 0)
      kindOf(record.source).noteVerdict?.(record.source, record, changes);
  });
  const roundListeners = new Set<RoundListener>();
  const onRound: RoundListener = (id, by) => roundListeners.forEach((listener) => listener(id, by));
  return {
    onRound: (listener: RoundListener) => void roundListeners.add(listener),
    capturer,
    liveDiffs,
    reviewThreads: new ReviewThreadReader(threads, capturer, liveDiffs, log),
    openNextRound: nextRoundOpener({ threads, capturer, liveDiffs, onRound, log }),
    handlers: (binder: Binder) => ({
      ...openHandlers({ threads, capturer, liveDiffs, binder, onRound }),
      ...readHandlers({ threads, liveDiffs, watches, subscribers }),
      ...imageHandlers(threads, capturer),
      ...repoHandlers(threads, capturer),
      ...changeHandlers(changes, capturer),
    }),
    close() {
      watches.close();
      capturer.close();
    },
  };
}

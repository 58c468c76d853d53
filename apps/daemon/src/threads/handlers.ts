/** The `session.*` methods, apart from those that capture a Source. */
import * as review from "@cueloop/review/internal";
import { CueloopError, type Sharing, type ThreadSummary, type ViewName } from "@cueloop/schema";
import { AGENT_AUTHOR } from "@cueloop/schema/internal";
import type { CritiqueMethod } from "../critiques/handlers.ts";
import type { Checks } from "../checks/checks.ts";
import type { CheckMethod } from "../checks/handlers.ts";
import type { Call, Caller, Handlers } from "../handler.ts";
import type { LiveDiffs } from "../sources/live-diffs.ts";
import type { SourceMethod } from "../sources/sources.ts";
import { hasVariablesOfOwnAgent } from "./calling-agent.ts";
import { findByName } from "./find-by-name.ts";
import { postHandlers } from "./post-handlers.ts";
import { type ThreadService, throwNotFound } from "./thread-service.ts";
import { verdictHandler } from "./verdict-handler.ts";

type Transition = (record: review.ThreadRecord, context: review.Context) => review.ThreadRecord;

export function threadHandlers(
  threads: ThreadService,
  liveDiffs: LiveDiffs,
  checks: Pick<Checks, "beforeAgentWaits" | "reports">,
): Omit<
  Handlers<"session">,
  "session.delete" | "session.apply" | SourceMethod | CheckMethod | CritiqueMethod
> {
  const apply = (id: string, call: Call, transition: Transition) =>
    threads.change(call, (context) => transition(threads.get(id), context));
  const update = ({ id, view }: { id: string; view: ViewName }, call: Call, transition: Transition) =>
    threads.changeAndPresent(call, view, (context) => transition(threads.get(id), context));

  /** The handler of a method that is one transition, and returns the Thread. */
  const transition =
    <P>(change: (record: review.ThreadRecord, given: P, context: review.Context) => review.ThreadRecord) =>
    (params: Omit<NoInfer<P>, "by"> & { id: string; view: ViewName }, call: Call) =>
      update(params, call, (record, context) => change(record, { ...params, by: call.caller } as P, context));

  const annotate: Handlers["session.annotate"] = (params, call) =>
    update(params, call, (record, context) => {
      const { annotation } = params;
      const replaced = record.annotations.filter(({ id }) => id === annotation.id);
      return review.annotate(
        record,
        { ...params, by: actorOn(record, call.caller, [annotation, ...replaced]) },
        context,
      );
    });

  const share = (params: { id: string; view: ViewName }, call: Call, sharing: Sharing) =>
    update(params, call, (record, context) => review.setSharing(record, sharing, context));

  return {
    "session.find"(params) {
      const candidates = threads.queries.summaries({ status: params.among.status });
      const { found, total } = findByName(candidates, params);
      return { threads: found.map((summary) => threads.live(summary)), total };
    },

    "session.list"({ filter: { status, workspace: { repoRoot, branch } = {} }, limit, view }) {
      const matches = (thread: ThreadSummary) =>
        thread.workspace.repoRoot === (repoRoot ?? thread.workspace.repoRoot) &&
        thread.workspace.branch === (branch ?? thread.workspace.branch);
      const summaries = threads.queries.summaries({ status, limit, matches });
      if (view === "summary") return summaries.map((summary) => threads.live(summary));
      return threads.readEach(
        summaries.map(({ id }) => id),
        (record) => threads.present(record, view),
      );
    },

    async "session.wait"({ id, timeoutMs, after, takesCheckReport, view }, { caller }) {
      const takesReport = takesCheckReport && caller.role === "owner";
      if (takesReport) await checks.beforeAgentWaits(id);
      const record = threads.get(id);
      if (takesReport && checks.reports.isDue(id)) return threads.present(record, view);
      const message = review.currentMessage(record);
      const outcome =
        message && message.id !== after
          ? ({ type: "resolved", record } as const)
          : await threads.waiters.park(id, caller.left.aborted ? 0 : timeoutMs, caller.left, takesReport);
      if (outcome.type === "check-report") return threads.present(threads.get(id), view);
      if (outcome.type === "deleted") throwNotFound(id);
      if (outcome.type === "timed-out") return null;
      // Only the owner can acknowledge.
      if (caller.role === "owner") threads.waiters.handOver(id, caller.left);
      return threads.present(outcome.record, view);
    },

    "session.comment": annotate,
    "session.annotate": annotate,

    "session.removeAnnotation": (params, call) =>
      update(params, call, (record, context) => {
        const by = actorOn(
          record,
          call.caller,
          record.annotations.filter(({ id }) => id === params.annotationId),
        );
        return review.removeAnnotation(record, { ...params, by }, context);
      }),

    "session.setDraft"({ id, draft }, call) {
      apply(id, call, (record) => review.setDraft(record, draft));
      return {};
    },

    "session.sendMessage": verdictHandler(threads, liveDiffs),

    "session.acknowledge"({ id, messageId }, call) {
      apply(id, call, (record, context) =>
        review.noteRecipient(review.acknowledgeMessage(record, messageId, context), call.caller.agents?.[0]),
      );
      return {};
    },

    "session.setParticipantName": transition(review.setParticipantName),
    "session.setWorkingCopy": transition(review.setWorkingCopy),
    "session.cutBlock": transition(review.cutBlock),
    "session.restoreBlock": transition(review.restoreBlock),
    "session.curate": transition(review.curate),
    "session.setViewed": transition(review.setViewed),
    "session.setTitle": transition(review.setTitle),

    "session.navigate": transition(review.navigate),
    "session.branch": transition(review.createBranch),
    "session.switch": transition(review.switchBranch),
    "session.label": transition(review.labelTip),
    "session.fork": (params, call) => update(params, call, review.forkThread),

    "session.setShareId": ({ shareId, ...params }, call) => share(params, call, { shareId }),
    "session.setAccess": ({ githubLogins, ...params }, call) =>
      share(params, call, { access: { githubLogins } }),
    "session.setShares": ({ shares, ...params }, call) => share(params, call, { shares }),
    "session.mergeShared": transition(review.mergeShared),

    "session.import"({ thread, view }, call) {
      return threads.changeAndPresent(call, view, (context) => {
        if (threads.find(thread.id)) {
          throw new CueloopError("invalid_state", `There is already a review ${thread.id}.`, {
            hint: "Merge the comments into it, with session.mergeShared.",
          });
        }
        // Its paths are those of another machine, so nothing here is read to bring it up to date.
        const meta = { ...thread.artifact.meta, workbench: undefined };
        return review.adoptThread(
          { ...thread, artifact: { ...thread.artifact, meta } },
          { kind: "stdin" },
          context,
        );
      });
    },

    ...postHandlers(threads),
  };
}

/** The agent whose work is under review writes as itself, and so can neither make nor change a comment of the person's. */
function actorOn(
  record: review.ThreadRecord,
  caller: Caller,
  touched: { author?: string; kind: string }[],
): review.Actor {
  const isPersons = touched.some(({ author, kind }) => author === undefined && kind !== "note");
  const isOwnAgent = isPersons && caller.role === "owner" && hasVariablesOfOwnAgent(caller, record);
  return isOwnAgent ? { role: "agent", author: AGENT_AUTHOR } : caller;
}

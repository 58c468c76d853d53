/** The rules for which Thread an opened Source goes into, and what it does to that Thread. */
import type { ParsedParams } from "@cueloop/protocol/internal";
import * as review from "@cueloop/review/internal";
import { type Binding, errorCode, type Source } from "@cueloop/schema";
import type { ThreadService } from "../threads/thread-service.ts";
import { type BindTarget, mayContinue } from "./binder.ts";
import { sourceKey } from "./table.ts";

type AgentSession = Pick<Binding, "harness" | "harnessSessionId">;

export interface Submission extends review.NewThread {
  addressedAnnotationIds: string[];
  /** The agent's session that submits it, for the rules that go by one. */
  session?: AgentSession;
  /** The agent that it is opened for. */
  target?: BindTarget;
}

export interface ContinuationRule {
  /** Whether a later opening of the same Source can lead to the Thread. */
  isFoundBySource: boolean;
  find(threads: ThreadService, submission: Submission): review.ThreadRecord | undefined;
  /** Returns the Thread with the submission in it, or undefined when a new Thread must start. */
  apply(
    record: review.ThreadRecord,
    submission: Submission,
    context: review.Context,
  ): review.ThreadRecord | undefined;
}

const never = { find: () => undefined, apply: () => undefined };

export const CONTINUATION_RULES: Record<ParsedParams<"session.openSource">["thread"], ContinuationRule> = {
  "by-source": {
    isFoundBySource: true,
    find(threads, { artifact, source, workspace, target }) {
      const contentId = () => threads.texts.put(artifact.content);
      const key = source && sourceKey(artifact.type, source, workspace.repoRoot, contentId);
      return key === undefined ? undefined : threadOfSource(threads, key, target);
    },
    apply: review.continueThread,
  },

  new: { isFoundBySource: true, ...never },

  standalone: { isFoundBySource: false, ...never },

  /** An adapter's session has one Thread for each type and branch, which it revises even after an approval. */
  "by-session": {
    isFoundBySource: false,
    find: (threads, { session, artifact, workspace }) =>
      threadsOfSession(threads, session).findLast(
        (record) =>
          record.type === artifact.type &&
          record.workspace.repoRoot === workspace.repoRoot &&
          record.workspace.branch === workspace.branch,
      ),
    apply(record, submission, context) {
      if (!review.currentMessage(record) && hasSameText(record, submission, context)) return record;
      return passApprovedPlan(record, submission, context) ?? revise(record, submission, context);
    },
  },

  /** A verdict answers one request. The same plan, offered again after that, is for the person to judge again. */
  "plan-gate": {
    isFoundBySource: false,
    find: (threads, { session, artifact }) =>
      threadsOfSession(threads, session).findLast((record) => record.type === artifact.type),
    apply(record, submission, context) {
      const message = review.currentMessage(record);
      if (message?.deliveredAt === undefined && hasSameText(record, submission, context)) return record;
      return review.endsInApproval(record) ? undefined : revise(record, submission, context);
    },
  },
};

/** Several agents can each have a Thread of one Source. An agent's own comes first, and then the latest if it is free. */
function threadOfSource(threads: ThreadService, key: string, target: BindTarget | undefined) {
  const read = (ids: string[]) => threads.readEach(ids, (record) => record);
  const latestId = threads.queries.latestIdOfSource(key);
  const [latest] = latestId === undefined ? [] : read([latestId]);
  if (!latest || !target || target.type === "session" || review.claimOn(latest, target) === "own")
    return latest;
  const own = read(threads.queries.unfinishedIdsOfSource(key)).findLast(
    (record) => review.claimOn(record, target) === "own",
  );
  return own ?? (mayContinue(latest, target) ? latest : undefined);
}

/** Returns the latest Thread of a diff in that repository, unless it has been approved. */
export function unapprovedDiffOf(
  threads: ThreadService,
  source: Source,
  repoRoot: string,
): review.ThreadRecord | undefined {
  const key = sourceKey("diff", source, repoRoot, () => "");
  const latest = threadOfSource(threads, key, undefined);
  return latest && !review.endsInApproval(latest) ? latest : undefined;
}

function threadsOfSession(threads: ThreadService, session: AgentSession | undefined): review.ThreadRecord[] {
  if (!session) return [];
  const ids = new Set(threads.queries.bindingsOfSession(session).map(({ threadId }) => threadId));
  return threads.readEach([...ids], (record) => record);
}

function hasSameText(
  record: review.ThreadRecord,
  { artifact }: Submission,
  { texts }: review.Context,
): boolean {
  return texts.put(artifact.content) === review.currentRevision(record).contentId;
}

function revise(
  record: review.ThreadRecord,
  submission: Submission,
  context: review.Context,
): review.ThreadRecord {
  const { artifact, source, headCommit, addressedAnnotationIds } = submission;
  return review.submitRevision(
    { ...record, source },
    { ...artifact, headCommit, addressedAnnotationIds },
    context,
  );
}

/** An approved plan passes once more, unchanged. Returns undefined when this submission is not that case. */
function passApprovedPlan(
  record: review.ThreadRecord,
  { session, artifact }: Submission,
  context: review.Context,
) {
  const message = review.currentMessage(record);
  const binding = session && review.findBinding(record, session);
  if (!message || !binding) return undefined;
  try {
    const retry = { bindingId: binding.id, messageId: message.id, content: artifact.content };
    const passed = review.consumeApprovedRetry(record, retry, context);
    return passed === record ? undefined : passed;
  } catch (error) {
    if (errorCode(error) === "invalid_state") return undefined;
    throw error;
  }
}

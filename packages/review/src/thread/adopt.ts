/** Makes a record of a whole Thread that was kept somewhere else: in a share blob, or by the alpha daemon. */
import type { History, Message, Source, Thread } from "@cueloop/schema";
import { SharingSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import type { Context } from "./context.ts";
import { commentsOn, FIRST_BRANCH, pathTo, withEntry } from "./history.ts";
import type { StoredHistoryEntry, Revision, StoredMessage, ThreadRecord } from "./record.ts";
import { placeImported } from "../transitions/sharing.ts";
import { formatFiles } from "../patch/whole-files.ts";

/** The Thread keeps its id. A missing or inconsistent history is replaced by a linear one. */
export function adoptThread(thread: Thread, source: Source | undefined, context: Context): ThreadRecord {
  const { texts } = context;
  const { id, workspace, artifact, createdAt, workingCopy, curation } = thread;
  const [first = { revision: 1, contentId: "", submittedAt: createdAt }, ...later] = thread.revisions.map(
    ({ content, submittedAt }, index): Revision => ({
      revision: index + 1,
      contentId: texts.put(content),
      submittedAt,
    }),
  );
  const revisions: ThreadRecord["revisions"] = [first, ...later];
  const latest = later.at(-1) ?? first;
  const contentId = texts.put(artifact.content);
  // Text that matches no revision is a diff that was brought up to date in place.
  const shown = revisions.findLast((revision) => revision.contentId === contentId) ?? latest;
  const files = formatFiles(artifact);
  Object.assign(shown, { contentId, filesId: files && texts.put(files) });

  const messages = new Map<string, StoredMessage>();
  const keep = ({ body, ...message }: Message & { deliveredAt?: string }, revision: number) =>
    messages.set(message.id, { ...message, bodyId: texts.put(body), revision });
  const given = thread.history && isConsistent(thread.history, revisions.length) ? thread.history : undefined;
  let round = 0;
  const entries = (given?.entries ?? []).map((entry): StoredHistoryEntry => {
    const fields = { id: entry.id, parentId: entry.parentId, createdAt: entry.createdAt };
    if (entry.type === "message") {
      if (round < latest.revision || thread.status === "resolved") keep(entry.message, round);
      return { ...fields, type: "message", messageId: entry.message.id };
    }
    if (entry.type !== "revision") return entry;
    if (entry.by === "agent") return { ...fields, type: "revision", revision: ++round };
    return { ...fields, type: "edit", contentId: texts.put(entry.content) };
  });
  const verdict = thread.status === "resolved" ? (thread.message ?? lostVerdict(thread, context)) : null;
  if (verdict) {
    // The verdict must come last, after any Messages that it follows up.
    messages.delete(verdict.id);
    keep(verdict, latest.revision);
  }

  let record: ThreadRecord = {
    id,
    workspace,
    type: artifact.type,
    meta: artifact.meta,
    source,
    revisions,
    head: shown === latest ? undefined : shown.revision,
    workingCopyId: workingCopy === undefined ? undefined : texts.put(workingCopy),
    curation: curation?.length ? { given: curation, inPatch: curation } : undefined,
    viewedPaths: thread.viewedPaths,
    parentId: thread.parentSessionId,
    sharing: v.parse(SharingSchema, thread),
    annotations: [],
    shelvedAnnotations: thread.shelvedAnnotations ?? [],
    participants: thread.participants ?? [],
    drafts: [],
    messages: [...messages.values()],
    bindings: [],
    deliveries: [],
    history: { tips: {}, branch: FIRST_BRANCH, labels: {}, ...given, entries },
    createdAt,
    updatedAt: createdAt,
  };
  const at = (now: string) => ({ ...context, now });
  for (const { revision, submittedAt } of given ? [] : revisions) {
    record = withEntry(record, { type: "revision", revision }, at(submittedAt));
  }
  const annotations = [...new Map(thread.annotations.map((each) => [each.id, each])).values()];
  const entered = commentsOn(pathTo(record.history, record.history.tips[record.history.branch] ?? ""));
  for (const annotation of annotations.filter((each) => !entered.has(each.id))) {
    record = withEntry(record, { type: "comment", annotationId: annotation.id }, at(annotation.createdAt));
  }
  if (verdict && !given)
    record = withEntry(record, { type: "message", messageId: verdict.id }, at(verdict.sentAt));

  const isWhole = record.history.entries.every(
    (entry) => entry.type !== "message" || messages.has(entry.messageId),
  );
  if (!isWhole) return adoptThread({ ...thread, history: undefined }, source, context);
  const updatedAt = record.history.entries.reduce(
    (last, entry) => (entry.createdAt > last ? entry.createdAt : last),
    createdAt,
  );
  return { ...record, annotations: placeImported(annotations, record, texts), updatedAt };
}

/** Returns a stand-in verdict that keeps a closed Thread closed. It approves nothing, and is never sent to an agent. */
function lostVerdict({ createdAt }: Thread, context: Context): Message & { deliveredAt: string } {
  const summary = "This review was closed before it was imported, and its verdict was not kept.";
  const times = { sentAt: createdAt, deliveredAt: createdAt };
  return { id: context.newId("msg"), outcome: "changes_requested", summary, body: summary, ...times };
}

/**
 * Returns whether the history is one tree from the first revision, with an entry for each revision and a tip for each
 * branch.
 */
function isConsistent({ entries, tips, branch }: History, revisions: number): boolean {
  const seen = new Set<string>();
  const isSubmitted = (entry: History["entries"][number]) =>
    entry.type === "revision" && entry.by === "agent";
  for (const entry of entries) {
    const isAttached =
      seen.size === 0 ? entry.parentId === null && isSubmitted(entry) : seen.has(entry.parentId ?? "");
    if (!isAttached || seen.has(entry.id)) return false;
    seen.add(entry.id);
  }
  return (
    entries.filter(isSubmitted).length === revisions &&
    [FIRST_BRANCH, branch].every((name) => Object.hasOwn(tips, name)) &&
    Object.values(tips).every((tip) => seen.has(tip))
  );
}

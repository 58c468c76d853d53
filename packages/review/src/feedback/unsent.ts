/** Decides which comments a Message carries, from what the agent has already been sent. */
import type { Annotation, Outcome } from "@cueloop/schema";
import { AGENT_AUTHOR } from "@cueloop/schema/internal";
import { type Comment, groupComments, isOpen } from "../thread/comments.ts";
import type { ThreadRecord } from "../thread/record.ts";

/** The origin of a verdict that only records an answer in the agent's own dialog, and so carried no comment. */
export const AGENT_DIALOG = "agent-dialog";

/** Returns the ids of the Annotations written since feedback was last sent, or undefined if none has been. */
export function unsentIds({ messages, history: { entries } }: ThreadRecord): string[] | undefined {
  const last = messages.findLast(({ origin }) => origin?.via !== AGENT_DIALOG);
  if (!last) return undefined;
  const sentAt = entries.findLastIndex((entry) => entry.type === "message" && entry.messageId === last.id);
  return entries.slice(sentAt + 1).flatMap((entry) => (entry.type === "comment" ? entry.annotationId : []));
}

export interface OutgoingComment extends Comment {
  /** True when an earlier Message already carried this comment and all of its replies. */
  isRepeat: boolean;
}

interface Discussion {
  annotations: readonly Annotation[];
  unsentIds?: readonly string[];
}

/**
 * A follow-up carries only what is new. A request for changes repeats every open comment. An approval repeats one
 * only if the agent has neither changed its line nor answered it.
 */
export function commentsToSend(
  { annotations, unsentIds: ids }: Discussion,
  kind: Outcome | "follow-up",
): OutgoingComment[] {
  const unsent = ids && new Set(ids);
  const isNew = ({ id, author }: Annotation) => !unsent || (unsent.has(id) && author !== AGENT_AUTHOR);
  return groupComments(annotations).flatMap(({ root, replies }) => {
    if (!isOpen({ root, replies })) return [];
    const isRepeat = !(unsent?.has(root.id) ?? true) && !replies.some(isNew);
    const wasActedOn = root.lineChanged || replies.at(-1)?.author === AGENT_AUTHOR;
    const isLeftOut = isRepeat && (kind === "follow-up" || (kind === "approved" && wasActedOn));
    return isLeftOut ? [] : { root, replies, isRepeat };
  });
}

/** Reports whether the agent has replied, and how many comments the reviewer has added, since the current verdict. */
export function sinceVerdict(record: ThreadRecord): { agentReplied?: true; unsentComments?: number } {
  const ids = unsentIds(record);
  if (!ids?.length) return {};
  const { annotations } = record;
  const unsent = new Set(ids);
  return {
    agentReplied:
      annotations.some(({ id, author }) => author === AGENT_AUTHOR && unsent.has(id)) || undefined,
    unsentComments: commentsToSend({ annotations, unsentIds: ids }, "follow-up").length || undefined,
  };
}

/**
 * Transitions of Bindings and Deliveries. They live in the Thread's record, so a verdict and its Delivery
 * are one write. Only the first Binding, the recipient, has Deliveries made for it.
 */
import { type Binding, CueloopError, type Delivery } from "@cueloop/schema";
import type { RoundResult } from "@cueloop/schema/internal";
import type { Context } from "../thread/context.ts";
import {
  currentMessage,
  currentRevision,
  messagesOfRound,
  type StoredMessage,
  type ThreadRecord,
} from "../thread/record.ts";

export type NewBinding = Pick<Binding, "harness" | "harnessSessionId" | "agent">;

const isPending = ({ status }: Delivery) => status === "pending";

/** Returns the Deliveries that have not been acknowledged, oldest first. */
export function pendingDeliveries({ deliveries }: ThreadRecord): Delivery[] {
  return deliveries.filter(isPending);
}

export function findBinding({ bindings }: ThreadRecord, wanted: NewBinding): Binding | undefined {
  return bindings.find(
    ({ harness, harnessSessionId }) =>
      harness === wanted.harness && harnessSessionId === wanted.harnessSessionId,
  );
}

/**
 * Adds a Binding, unless that agent's session has one already. The Binding becomes the recipient and takes over the
 * pending Deliveries. If the recipient is an adapter, it is replaced only when a person has `chosen` the new one.
 */
export function bind(
  record: ThreadRecord,
  { chosen = false, ...wanted }: NewBinding & { chosen?: boolean },
  context: Context,
): ThreadRecord {
  const known = findBinding(record, wanted);
  const binding: Binding =
    known && JSON.stringify(known.agent) === JSON.stringify(wanted.agent ?? known.agent)
      ? known
      : { id: context.newId("bind"), threadId: record.id, createdAt: context.now, ...known, ...wanted };
  const [recipient] = record.bindings;
  if (binding === recipient) return record;
  const others = record.bindings.filter((other) => other !== known);
  if (recipient && !recipient.agent && !chosen) {
    return binding === known ? record : { ...record, bindings: [...others, binding] };
  }

  const isMoved = recipient !== undefined && recipient !== known;
  const deliveries = record.deliveries.map((delivery) =>
    isPending(delivery) && isMoved ? { ...delivery, bindingId: binding.id, attempt: undefined } : delivery,
  );
  return queueDeliveries({ ...record, bindings: [binding, ...others], deliveries }, context);
}

/** Makes a Delivery for each Message of the current round. A Message that has already arrived is not sent again. */
export function queueDeliveries(record: ThreadRecord, context: Context): ThreadRecord {
  const [recipient] = record.bindings;
  if (!recipient) return record;
  const isQueued = ({ id }: StoredMessage) =>
    record.deliveries.some(({ messageId, bindingId }) => messageId === id && bindingId === recipient.id);
  const added = messagesOfRound(record)
    .filter((message) => !isQueued(message))
    .map((message): Delivery => ({
      id: context.newId("del"),
      messageId: message.id,
      bindingId: recipient.id,
      status: message.deliveredAt ? "acknowledged" : "pending",
      createdAt: context.now,
      acknowledgedAt: message.deliveredAt,
    }));
  return added.length === 0 ? record : { ...record, deliveries: [...record.deliveries, ...added] };
}

/** Returns the earlier Messages that have not arrived, oldest first, followed by `last`. */
export function messagesToHandOver(record: ThreadRecord, last = currentMessage(record)): StoredMessage[] {
  if (!last) return [];
  const pending = new Set(pendingDeliveries(record).map(({ messageId }) => messageId));
  // With no Binding there are no Deliveries. A revision then shows that the agent read its verdict, but not a follow-up.
  const isMissed = ({ id, revision, deliveredAt }: StoredMessage, index: number) =>
    pending.has(id) ||
    (!deliveredAt && (revision === last.revision || revision === record.messages[index - 1]?.revision));
  return [...record.messages.slice(0, record.messages.indexOf(last)).filter(isMissed), last];
}

/**
 * Returns the oldest pending Delivery and its follow-ups. They are sent as one text, so that an agent never acts on a
 * verdict that has been changed. Once sending has been attempted, later follow-ups are sent separately.
 */
export function nextDeliveries(record: ThreadRecord): Delivery[] {
  const pending = pendingDeliveries(record);
  const keyOf = ({ messageId, attempt }: Delivery) =>
    `${findMessage(record, messageId).revision} ${attempt?.at}`;
  return pending.filter((delivery) => keyOf(delivery) === keyOf(pending[0] ?? delivery));
}

export function findMessage(record: ThreadRecord, messageId: string): StoredMessage {
  const message = record.messages.find(({ id }) => id === messageId);
  if (message) return message;
  throw new CueloopError("not_found", `Review ${record.id} has no message ${messageId}.`, {
    hint: "Use the id of the message that session.wait returned.",
  });
}

function withMessage(record: ThreadRecord, message: StoredMessage): ThreadRecord {
  return { ...record, messages: record.messages.map((other) => (other.id === message.id ? message : other)) };
}

function withDeliveries(
  record: ThreadRecord,
  pick: (delivery: Delivery) => boolean,
  changes: Partial<Delivery>,
) {
  if (!record.deliveries.some(pick)) return record;
  const deliveries = record.deliveries.map((delivery) =>
    pick(delivery) ? { ...delivery, ...changes } : delivery,
  );
  return { ...record, deliveries };
}

/** Records that the agent has received this Message. Calling it again changes nothing. */
export function acknowledgeMessage(record: ThreadRecord, messageId: string, { now }: Context): ThreadRecord {
  const message = findMessage(record, messageId);
  return withDeliveries(
    message.deliveredAt ? record : withMessage(record, { ...message, deliveredAt: now }),
    (delivery) => delivery.messageId === messageId && isPending(delivery),
    { status: "acknowledged", acknowledgedAt: now, attempt: undefined },
  );
}

/**
 * Records that the Deliveries are about to be sent by this route. An undefined route records that they were not sent
 * after all.
 */
export function noteAttempt(
  record: ThreadRecord,
  { deliveryIds, route }: { deliveryIds: string[]; route: string | undefined },
  { now }: Context,
): ThreadRecord {
  const attempt = route === undefined ? undefined : { route, at: now };
  const isChanged = (delivery: Delivery) =>
    deliveryIds.includes(delivery.id) && isPending(delivery) && delivery.attempt !== attempt;
  return withDeliveries(record, isChanged, { attempt });
}

/** Sends the unconfirmed Deliveries again. If no Delivery is pending, it sends the Messages of this round again. */
export function resend(record: ThreadRecord): ThreadRecord {
  if (record.deliveries.some(isPending)) {
    return withDeliveries(record, ({ attempt }) => attempt !== undefined, { attempt: undefined });
  }
  const [recipient] = record.bindings;
  const message = currentMessage(record);
  if (!message || !recipient) {
    throw new CueloopError("invalid_state", `This review has no ${message ? "agent" : "verdict"} yet.`, {
      hint: message
        ? `Give it one with: cueloop session bind-pane ${record.id} AGENT`
        : "Send a verdict first.",
    });
  }
  const ids = new Set(messagesOfRound(record).map(({ id }) => id));
  const messages = record.messages.map((each) =>
    ids.has(each.id) ? { ...each, deliveredAt: undefined, aftermath: undefined } : each,
  );
  return withDeliveries(
    { ...record, messages },
    ({ messageId, bindingId }) => ids.has(messageId) && bindingId === recipient.id,
    { status: "pending", acknowledgedAt: undefined },
  );
}

export function noteRoundResult(record: ThreadRecord, aftermath: RoundResult | undefined): ThreadRecord {
  const message = currentMessage(record);
  return message && message.aftermath !== aftermath ? withMessage(record, { ...message, aftermath }) : record;
}

/**
 * Lets a plan gate accept an approved plan once. Returns the record unchanged when that approval has already been used.
 */
export function consumeApprovedRetry(
  record: ThreadRecord,
  { bindingId, messageId, content }: { bindingId: string; messageId: string; content: string },
  { texts }: Context,
): ThreadRecord {
  const [recipient, ...others] = record.bindings;
  const message = currentMessage(record);
  const refuse = (cause: string) =>
    new CueloopError("invalid_state", `There is no approved retry for review ${record.id}: ${cause}.`, {
      hint: "Submit the plan as a revision, and wait for its verdict.",
    });
  if (record.type !== "plan") throw refuse("it is no plan");
  if (message?.id !== messageId || message.outcome !== "approved") {
    throw refuse("that message is not its current approval");
  }
  if (texts.get(currentRevision(record).contentId) !== content) throw refuse("the plan differs");
  if (recipient?.id !== bindingId) throw refuse("another binding submitted it");
  if (!message.deliveredAt) throw refuse("its delivery is not acknowledged");
  if (recipient.approvedRetryMessageId === messageId) return record;
  return { ...record, bindings: [{ ...recipient, approvedRetryMessageId: messageId }, ...others] };
}

/**
 * Takes a Thread's oldest pending Delivery to its agent. The intent is stored before the text leaves, and a
 * Delivery with a stored intent is only ever looked for, so no crash can make an agent get a Message twice.
 */
import * as review from "@cueloop/review/internal";
import type { BoundAgent, Delivery } from "@cueloop/schema";
import type { Hold } from "@cueloop/schema/internal";
import type { ThreadService } from "../threads/thread-service.ts";
import type { Absent, RouteOutcome, Parcel, Route } from "./route.ts";

const NO_ROUTE: Hold = { reason: "gone" };
/** Finding a route absent can cost a process and two writes, and a held Delivery comes round every few seconds. */
const ABSENT_FOR_MS = 30_000;

export class Courier {
  readonly #threads: ThreadService;
  readonly #routes: () => Promise<Route[]>;
  readonly #absent = new Map<string, Absent>();
  /** By Delivery: why its attempt was first found unconfirmed, which says more than a later look can. */
  readonly #doubts = new Map<string, string>();

  /** An agent gets the first of `routes` that reaches it. */
  constructor(threads: ThreadService, routes: () => Promise<Route[]>) {
    this.#threads = threads;
    this.#routes = routes;
  }

  /** Returns what the Delivery must wait for, or nothing once it has arrived. */
  async carry(record: review.ThreadRecord, delivery: Delivery, agent: BoundAgent): Promise<Hold | undefined> {
    const { id, messageId, attempt } = delivery;
    if (this.#threads.waiters.isHandingOver(record.id)) return { reason: "sending" };
    const message = review.toMessage(review.findMessage(record, messageId), this.#threads.texts);
    const parcel = { agent, messageId, text: review.deliveryText(record.id, message) };
    const outcome = await (attempt
      ? this.#recover(id, parcel, attempt)
      : this.#send(record.id, delivery, parcel));

    if (outcome.type === "unconfirmed") {
      if (!attempt || !this.#doubts.has(id)) this.#doubts.set(id, outcome.detail);
      return { reason: "unconfirmed", detail: this.#doubts.get(id) ?? outcome.detail };
    }
    this.#doubts.delete(id);
    // It may have been pointed at another agent meanwhile, which has not had it.
    if (!this.#isStill(record.id, delivery)) return undefined;
    this.#threads.amend(record.id, (now, context) =>
      outcome.type === "arrived"
        ? review.acknowledgeMessage(now, messageId, context)
        : review.noteAttempt(now, { deliveryId: id, route: undefined }, context),
    );
    return outcome.type === "held" ? outcome.hold : undefined;
  }

  async #send(threadId: string, delivery: Delivery, parcel: Parcel): Promise<RouteOutcome> {
    let hold = NO_ROUTE;
    for (const route of await this.#routes()) {
      if (!(await route.reaches(parcel.agent))) continue;
      const key = `${delivery.id} ${delivery.bindingId} ${route.name}`;
      const known = this.#absent.get(key);
      try {
        const outcome = known ?? (await route.send(parcel, () => this.#commit(threadId, delivery, route)));
        if (outcome.type !== "absent") return outcome;
        hold = { reason: "unreachable", detail: outcome.detail };
        if (known) continue;
        this.#absent.set(key, outcome);
        setTimeout(() => this.#absent.delete(key), ABSENT_FOR_MS).unref();
      } catch (error) {
        if (error instanceof Overtaken) return { type: "held", hold: { reason: "sending" } };
        throw error;
      }
    }
    return { type: "held", hold };
  }

  #commit(threadId: string, delivery: Delivery, route: Route): string {
    if (!this.#isStill(threadId, delivery) || this.#threads.waiters.isHandingOver(threadId)) {
      throw new Overtaken();
    }
    let at = "";
    this.#threads.amend(threadId, (record, context) => {
      at = context.now;
      return review.noteAttempt(record, { deliveryId: delivery.id, route: route.name }, context);
    });
    this.#threads.setHold(threadId, { reason: "sending" });
    return at;
  }

  async #recover(
    id: string,
    parcel: Parcel,
    { route: name, at }: NonNullable<Delivery["attempt"]>,
  ): Promise<RouteOutcome> {
    const route = (await this.#routes()).find((known) => known.name === name);
    return (
      (await route?.recover(parcel, { at, abandoned: !this.#doubts.has(id) })) ?? {
        type: "unconfirmed",
        detail: "Its route is unknown here.",
      }
    );
  }

  #isStill(threadId: string, { id, bindingId }: Delivery): boolean {
    const record = this.#threads.store.get(threadId);
    const now = record && review.pendingDeliveries(record).find((pending) => pending.id === id);
    return now?.bindingId === bindingId;
  }
}

/** Someone took the Message, or sent it elsewhere, while the route was getting ready. */
class Overtaken extends Error {}

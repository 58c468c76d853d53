/**
 * Takes a Thread's oldest pending Delivery, and its follow-ups, to its agent. The intent is stored before the text leaves, and a
 * Delivery with a stored intent is only ever looked for, so no crash can make an agent get a Message twice.
 */
import * as review from "@cueloop/review/internal";
import type { BoundAgent, Delivery } from "@cueloop/schema";
import type { Hold } from "@cueloop/schema/internal";
import type { ThreadService } from "../threads/thread-service.ts";
import type { Absent, RouteOutcome, Parcel, Route } from "./routes/route.ts";

const NO_ROUTE: Hold = { reason: "gone" };
/** Finding a route absent can cost a process and two writes, and a held Delivery comes round every few seconds. */
const ABSENT_FOR_MS = 30_000;

/** Deliveries that go in one text. The `first` stands for them all. */
interface Batch {
  record: review.ThreadRecord;
  deliveries: Delivery[];
  first: Delivery;
  agent: BoundAgent;
}

export class Courier {
  readonly #threads: ThreadService;
  readonly #home: string;
  readonly #routes: () => Promise<Route[]>;
  readonly #absent = new Map<string, Absent>();
  /** By Delivery: why its attempt was first found unconfirmed, which says more than a later look can. */
  readonly #doubts = new Map<string, string>();

  /** An agent gets the first of `routes` that reaches it. */
  constructor(threads: ThreadService, home: string, routes: () => Promise<Route[]>) {
    this.#threads = threads;
    this.#home = home;
    this.#routes = routes;
  }

  /** Returns what the Thread's next Deliveries must wait for, or nothing once they have arrived. */
  async carry(record: review.ThreadRecord, agent: BoundAgent): Promise<Hold | undefined> {
    const deliveries = review.nextDeliveries(record);
    const [first] = deliveries;
    if (!first) return undefined;
    if (this.#threads.waiters.isHandingOver(record.id)) return { reason: "sending" };
    const { id, attempt } = first;
    const batch = { record, deliveries, first, agent };
    const outcome = await (attempt ? this.#recover(batch, attempt) : this.#send(batch));

    if (outcome.type === "unconfirmed") {
      if (!attempt || !this.#doubts.has(id)) this.#doubts.set(id, outcome.detail);
      return { reason: "unconfirmed", detail: this.#doubts.get(id) ?? outcome.detail };
    }
    this.#doubts.delete(id);
    // It may have been pointed at another agent meanwhile, which has not had it.
    if (!this.#isStill(batch)) return undefined;
    this.#threads.amend(record.id, (now, context) =>
      outcome.type === "arrived"
        ? deliveries.reduce((each, { messageId }) => review.acknowledgeMessage(each, messageId, context), now)
        : review.noteAttempt(now, { deliveryIds: idsOf(deliveries), route: undefined }, context),
    );
    return outcome.type === "held" ? outcome.hold : undefined;
  }

  async #parcelFor({ record, deliveries, first, agent }: Batch, route: Route): Promise<Parcel> {
    const { alteredByTyping, boundReader, textToHandOver } = await import("./hand-over.ts");
    const wanted = {
      messages: deliveries.map(({ messageId }) => review.findMessage(record, messageId)),
      reader: await boundReader(agent),
      alters: route.types ? alteredByTyping(agent) : undefined,
    };
    // A held Delivery comes round every few seconds, and only a route that sends it needs its text and its file.
    let text: string | undefined;
    const place = { home: this.#home, threads: this.#threads };
    return {
      agent,
      messageId: first.messageId,
      text: () => (text ??= textToHandOver(record, wanted, place)),
    };
  }

  async #send(batch: Batch): Promise<RouteOutcome> {
    const { first, agent } = batch;
    let hold = NO_ROUTE;
    for (const route of await this.#routes()) {
      if (!(await route.reaches(agent))) continue;
      const key = `${first.id} ${first.bindingId} ${route.name}`;
      const known = this.#absent.get(key);
      try {
        const outcome =
          known ?? (await route.send(await this.#parcelFor(batch, route), () => this.#commit(batch, route)));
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

  #commit(batch: Batch, route: Route): string {
    const { id } = batch.record;
    if (!this.#isStill(batch) || this.#threads.waiters.isHandingOver(id)) throw new Overtaken();
    let at = "";
    this.#threads.amend(id, (record, context) => {
      at = context.now;
      return review.noteAttempt(record, { deliveryIds: idsOf(batch.deliveries), route: route.name }, context);
    });
    this.#threads.setHold(id, { reason: "sending" });
    return at;
  }

  async #recover(batch: Batch, { route: name, at }: NonNullable<Delivery["attempt"]>): Promise<RouteOutcome> {
    const route = (await this.#routes()).find((known) => known.name === name);
    if (!route) return { type: "unconfirmed", detail: "Its route is unknown here." };
    return route.recover(await this.#parcelFor(batch, route), {
      at,
      abandoned: !this.#doubts.has(batch.first.id),
    });
  }

  #isStill({ record: { id: threadId }, first }: Batch): boolean {
    const record = this.#threads.store.get(threadId);
    const now = record && review.pendingDeliveries(record).find((pending) => pending.id === first.id);
    return now?.bindingId === first.bindingId;
  }
}

const idsOf = (deliveries: Delivery[]) => deliveries.map(({ id }) => id);

/** Someone took the Message, or sent it elsewhere, while the route was getting ready. */
class Overtaken extends Error {}

/**
 * Sends a Thread's oldest pending Delivery, with its follow-ups, to its agent. An attempt is stored before the text
 * leaves. When a Delivery already has an attempt, the Courier checks whether it arrived and does not send it again,
 * so no crash gives an agent a Message twice.
 */
import * as review from "@cueloop/review/internal";
import type { BoundAgent, Delivery } from "@cueloop/schema";
import { hasLeft } from "@cueloop/schema/internal";
import { routeRemedy } from "../agents/limits.ts";
import type { AgentRegistry } from "../agents/registry.ts";
import type { Clock } from "../clock.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { AgentNotes } from "../undo/notes.ts";
import { nextStep, storeActionFor } from "./courier-steps.ts";
import { alteredByTyping, boundReader, textToHandOver } from "./hand-over.ts";
import { type DeliveryHold, holdFor } from "./holds.ts";
import type { OutgoingMessage, Route, RouteAbsent, RouteOutcome } from "./routes/route.ts";

/** A route that the agent turned out not to have is skipped for this long, because trying it can start a process. */
const ABSENT_FOR_MS = 30_000;

interface CourierOptions {
  threads: ThreadService;
  agents: AgentRegistry;
  routes: Route[];
  notes: Pick<AgentNotes, "carriedBy">;
  home: string;
  clock: Clock;
}

export type DeliveryResult =
  | { type: "nothing-pending" }
  | { type: "delivered" }
  | { type: "held"; hold: DeliveryHold };

/** One text on its way to an agent, with the means to store how far it has got. */
export interface Outgoing {
  threadId: string;
  agent: BoundAgent;
  /** Differs for each text and each agent that it is pointed at. */
  key: string;
  /** The text contains this id. */
  messageId: string;
  attempt: Delivery["attempt"];
  textFor(route: Route): Promise<() => string>;
  isStillPending(): boolean;
  /** Stores an attempt by that route, or clears the attempt when there is no route. Returns the time of the change. */
  storeAttempt(route: string | undefined): string;
  acknowledge(): void;
}

const SENDING = { type: "held", hold: { reason: "sending" } } as const;

/** A waiter took the Message, or the person pointed it at another agent, while the route was getting ready. */
class DeliveryTakenError extends Error {}

export class Courier {
  readonly #options: CourierOptions;
  readonly #absentRoutes = new Map<string, RouteAbsent>();
  /** Maps an Outgoing's key to the first reason that this daemon found for being unsure that it arrived. */
  readonly #unconfirmed = new Map<string, string>();

  constructor(options: CourierOptions) {
    this.#options = options;
  }

  async deliver(record: review.ThreadRecord, agent: BoundAgent): Promise<DeliveryResult> {
    const { threads } = this.#options;
    const deliveries = review.nextDeliveries(record);
    const step = nextStep(deliveries, threads.waiters.isHandingOver(record.id));
    if (step.type === "nothing-pending") return step;
    if (step.type === "leave-to-waiter") return SENDING;

    return this.carry(this.#outgoingDeliveries(record, deliveries, step.first, agent));
  }

  /** Sends the text, or checks whether it arrived if that has been attempted. */
  async carry(outgoing: Outgoing): Promise<DeliveryResult> {
    const { key, attempt } = outgoing;
    const action = attempt
      ? storeActionFor(await this.#recover(outgoing, attempt), this.#unconfirmed.get(key))
      : storeActionFor(await this.#send(outgoing), undefined);
    if (action.type === "keep-attempt") {
      this.#unconfirmed.set(key, action.detail);
      return { type: "held", hold: { reason: "unconfirmed", detail: action.detail } };
    }
    this.#unconfirmed.delete(key);

    // Meanwhile a waiter may have acknowledged the Delivery, or the person may have pointed it at another agent.
    // Either change has woken the Thread again.
    if (!outgoing.isStillPending()) return { type: "delivered" };
    if (action.type === "clear-attempt") {
      outgoing.storeAttempt(undefined);
      return { type: "held", hold: action.hold };
    }
    outgoing.acknowledge();
    return { type: "delivered" };
  }

  /** Tries the routes in order, and goes on to the next only when the agent turns out not to have one. */
  async #send(outgoing: Outgoing): Promise<RouteOutcome> {
    const { routes, agents, clock } = this.#options;
    const { agent } = outgoing;
    let detail = `cueloop has no way to send feedback to this ${agent.label}. ${routeRemedy(agent)}`;
    for (const route of routes.filter((each) => each.reaches(agent))) {
      const key = `${outgoing.key} ${route.name}`;
      let absent = this.#absentRoutes.get(key);
      if (!absent) {
        const waitsFor = holdFor(await agents.bound(agent).status(), route);
        const outcome = waitsFor
          ? ({ type: "held", hold: waitsFor } as const)
          : await this.#sendBy(route, outgoing);
        if (outcome.type !== "absent") return outcome;
        absent = outcome;
        this.#absentRoutes.set(key, absent);
        clock.after(ABSENT_FOR_MS, () => this.#absentRoutes.delete(key));
      }
      detail = absent.detail;
    }
    const isGone = hasLeft(await agents.bound(agent).status());
    return { type: "held", hold: isGone ? { reason: "gone" } : { reason: "unreachable", detail } };
  }

  async #sendBy(route: Route, outgoing: Outgoing): Promise<RouteOutcome | RouteAbsent> {
    const { threads } = this.#options;
    const recordAttempt = () => {
      if (!outgoing.isStillPending() || threads.waiters.isHandingOver(outgoing.threadId))
        throw new DeliveryTakenError();
      return outgoing.storeAttempt(route.name);
    };
    try {
      return await route.send(await messageFor(route, outgoing), recordAttempt);
    } catch (error) {
      if (error instanceof DeliveryTakenError) return SENDING;
      throw error;
    }
  }

  async #recover(
    outgoing: Outgoing,
    { route: name, at }: NonNullable<Delivery["attempt"]>,
  ): Promise<RouteOutcome> {
    const route = this.#options.routes.find((known) => known.name === name);
    if (!route) return { type: "unconfirmed", detail: "Its route is unknown here." };
    const abandoned = !this.#unconfirmed.has(outgoing.key);
    return route.recover(await messageFor(route, outgoing), { at, abandoned });
  }

  /** The Deliveries are sent together in one text. They share a status, which is read from the `first`. */
  #outgoingDeliveries(
    record: review.ThreadRecord,
    deliveries: Delivery[],
    first: Delivery,
    agent: BoundAgent,
  ): Outgoing {
    const { threads } = this.#options;
    return {
      threadId: record.id,
      agent,
      key: `${first.id} ${first.bindingId}`,
      messageId: first.messageId,
      attempt: first.attempt,

      textFor: async (route) => {
        const wanted = {
          messages: deliveries.map(({ messageId }) => review.findMessage(record, messageId)),
          reader: await boundReader(agent),
          alters: route.types ? alteredByTyping(agent) : undefined,
        };
        // The text is made on demand, because making it can write a file and most calls of `recover` never need it.
        let text: string | undefined;
        return () => (text ??= textToHandOver(record, wanted, this.#options));
      },

      isStillPending() {
        const latest = threads.find(record.id);
        const now = latest && review.pendingDeliveries(latest).find((pending) => pending.id === first.id);
        return now?.bindingId === first.bindingId;
      },

      storeAttempt(route) {
        let at = "";
        threads.amend(record.id, (now, context) => {
          at = context.now;
          return review.noteAttempt(now, { deliveryIds: deliveries.map(({ id }) => id), route }, context);
        });
        if (route !== undefined) threads.setHold(record.id, SENDING.hold);
        return at;
      },

      acknowledge() {
        threads.amend(record.id, (now, context) =>
          deliveries.reduce(
            (each, { messageId }) => review.acknowledgeMessage(each, messageId, context),
            now,
          ),
        );
      },
    };
  }
}

async function messageFor(route: Route, outgoing: Outgoing): Promise<OutgoingMessage> {
  return { agent: outgoing.agent, messageId: outgoing.messageId, text: await outgoing.textFor(route) };
}

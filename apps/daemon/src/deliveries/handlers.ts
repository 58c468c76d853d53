/** The `harness.*` and `delivery.*` methods. */
import * as review from "@cueloop/review/internal";
import { type Binding, CueloopError, type Delivery } from "@cueloop/schema";
import type { Call, Handlers } from "../handler.ts";
import { locatePane } from "../panes/handlers.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { Reach } from "./routes/route.ts";

export function deliveryHandlers(threads: ThreadService, reach: Reach): Handlers<"harness" | "delivery"> {
  function bind(call: Call, threadId: string, wanted: Parameters<typeof review.bind>[1]): Binding {
    const record = threads.change(call, (context) => review.bind(threads.get(threadId), wanted, context));
    return review.findBinding(record, wanted) ?? throwUnknown("Binding", wanted.harnessSessionId);
  }

  /** Two agents can share a work tree. Only a person takes feedback from one that is there, or may have had it. */
  async function isOwedToAnother(threadId: string, wanted: review.NewBinding): Promise<boolean> {
    const record = threads.get(threadId);
    const [recipient] = record.bindings;
    const [delivery] = review.pendingDeliveries(record);
    if (!delivery || !recipient?.agent || recipient === review.findBinding(record, wanted)) return false;
    if (delivery.attempt) return true;
    const { standingOf } = await import("./presence.ts");
    return (await standingOf(recipient.agent, reach)).presence !== "gone";
  }

  function bindingWith(id: string): Binding {
    const isIt = (binding: Binding) => binding.id === id;
    const row = threads.store.catalog.last(`binding ${id}`);
    return row?.bindings.find(isIt) ?? throwUnknown("Binding", id);
  }

  function pending(threadId: string, keep: (delivery: Delivery) => boolean = () => true) {
    const record = threads.get(threadId);
    return review
      .pendingDeliveries(record)
      .filter(keep)
      .map((delivery) => ({
        delivery,
        message: review.toMessage(review.findMessage(record, delivery.messageId), threads.texts),
      }));
  }

  return {
    "harness.bind": ({ threadId, ...wanted }, call) => bind(call, threadId, wanted),

    async "harness.bindPane"({ threadId, tmuxSocket, paneId, env }, call) {
      const { pane } = await locatePane(reach.panes, { tmuxSocket, id: paneId });
      const { bindingFor } = await import("./caller.ts");
      return bind(call, threadId, { ...bindingFor(pane, env), chosen: true });
    },

    async "harness.bindCaller"({ threadId, replacesAdapter, ...caller }, call) {
      const wanted = await (await import("./caller.ts")).agentAbove(caller, reach);
      if (!wanted || (await isOwedToAnother(threadId, wanted))) return null;
      return bind(call, threadId, { ...wanted, chosen: replacesAdapter });
    },

    "harness.getBinding": ({ bindingId }) => bindingWith(bindingId),

    "harness.bindingsForSession"({ harness, harnessSessionId }) {
      const isIts = (binding: Binding) =>
        binding.harness === harness && binding.harnessSessionId === harnessSessionId;
      const rows = threads.store.catalog.rows(`session ${harnessSessionId}`);
      return rows.flatMap(({ bindings }) => bindings.filter(isIts));
    },

    "harness.consumeApprovedRetry"(params, call) {
      // A retry under the same request key computes nothing, and only a first use is kept under its key.
      let isFirst = true;
      threads.change(call, (context) => {
        const record = threads.get(bindingWith(params.bindingId).threadId);
        const consumed = review.consumeApprovedRetry(record, params, context);
        isFirst = consumed !== record;
        return consumed;
      });
      return isFirst;
    },

    "delivery.pending": ({ bindingId }) =>
      pending(bindingWith(bindingId).threadId, (delivery) => delivery.bindingId === bindingId),

    "delivery.pendingForThread": ({ threadId }) => pending(threadId),

    async "delivery.handOver"(request, { caller }) {
      const { fetchingReader, textToHandOver } = await import("./hand-over.ts");
      const reader = await fetchingReader(threads.get(request.threadId), request, caller);
      const record = threads.get(request.threadId);
      const last =
        request.messageId === undefined ? undefined : review.findMessage(record, request.messageId);
      const messages = last && request.route === "adapter" ? [last] : review.messagesToHandOver(record, last);
      const alters = request.inTerminal || request.route === "clipboard" ? /\t/ : undefined;
      return {
        messages: messages.map((message) => review.toMessage(message, threads.texts)),
        text: reader && textToHandOver(record, { messages, reader, alters }, { home: reach.home, threads }),
      };
    },

    "delivery.acknowledge"({ deliveryId }, call) {
      const deliveryIn = ({ deliveries }: review.ThreadRecord) =>
        deliveries.find(({ id }) => id === deliveryId) ?? throwUnknown("Delivery", deliveryId);
      const row = threads.store.catalog.last(`delivery ${deliveryId}`);
      const record = row ? threads.get(row.summary.id) : throwUnknown("Delivery", deliveryId);
      const { messageId } = deliveryIn(record);
      return deliveryIn(
        threads.change(call, (context) => review.acknowledgeMessage(record, messageId, context)),
      );
    },

    "delivery.resend"({ threadId }, call) {
      threads.change(call, () => review.resend(threads.get(threadId)));
      return {};
    },
  };
}

function throwUnknown(what: "Binding" | "Delivery", id: string): never {
  throw new CueloopError("not_found", `There is no ${what} ${id}.`, {
    hint: "Its Thread may have been deleted. List an agent's Bindings with harness.bindingsForSession.",
  });
}

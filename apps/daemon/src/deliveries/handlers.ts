/** The `harness.*` and `delivery.*` methods. */
import * as review from "@cueloop/review/internal";
import { type Binding, CueloopError, type Delivery } from "@cueloop/schema";
import { hasLeft } from "@cueloop/schema/internal";
import { agentGone } from "../agents/handlers.ts";
import type { AgentRegistry } from "../agents/registry.ts";
import type { Call, Handlers } from "../handler.ts";
import { locatePane } from "../panes/handlers.ts";
import type { PaneService } from "../panes/pane-service.ts";
import { evidenceOf } from "../threads/calling-agent.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { AgentNotes } from "../undo/notes.ts";
import { fetchingReader, textToHandOver } from "./hand-over.ts";
import { bindingForAgent, bindingForCaller, bindingForPane } from "./new-binding.ts";

interface DeliveryServices {
  panes: PaneService;
  agents: AgentRegistry;
  getAgent: Handlers["agent.get"];
  notes: AgentNotes;
  home: string;
}

export function deliveryHandlers(
  threads: ThreadService,
  { panes, agents, getAgent, notes, home }: DeliveryServices,
): Handlers<"harness" | "delivery"> {
  function bind(call: Call, threadId: string, wanted: Parameters<typeof review.bind>[1]): Binding {
    const record = threads.change(call, (context) => review.bind(threads.get(threadId), wanted, context));
    return review.findBinding(record, wanted) ?? throwUnknown("Binding", wanted.harnessSessionId);
  }

  function bindingWith(id: string): Binding {
    return threads.queries.binding(id) ?? throwUnknown("Binding", id);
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
      const { pane } = await locatePane(panes, { tmuxSocket, id: paneId });
      return bind(call, threadId, { ...bindingForPane(pane, env), chosen: true });
    },

    async "harness.bindAgent"({ threadId, env, ...named }, call) {
      const { id, state, reason } = await getAgent(named, call);
      const wanted = bindingForAgent(agents, id, env);
      if (!wanted || hasLeft({ state, reason: reason ?? undefined })) throw agentGone();
      return bind(call, threadId, { ...wanted, chosen: true });
    },

    async "harness.bindCaller"({ threadId, replacesAdapter, ...caller }, call) {
      const wanted = await bindingForCaller(caller, { panes, agents, home });
      if (!wanted) return null;
      const claimant = { binding: wanted, evidence: await evidenceOf(call.caller) };
      if (review.claimOn(threads.get(threadId), claimant) === "another's") return null;
      return bind(call, threadId, { ...wanted, chosen: replacesAdapter });
    },

    "harness.getBinding": ({ bindingId }) => bindingWith(bindingId),

    "harness.bindingsForSession": (session) => threads.queries.bindingsOfSession(session),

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
      const reader = await fetchingReader(threads.get(request.threadId), request, caller);
      const record = threads.get(request.threadId);
      const last =
        request.messageId === undefined ? undefined : review.findMessage(record, request.messageId);
      const messages = last && request.route === "adapter" ? [last] : review.messagesToHandOver(record, last);
      const alters = request.inTerminal || request.route === "clipboard" ? /\t/ : undefined;
      return {
        messages: messages.map((message) => review.toMessage(message, threads.texts)),
        text: reader && textToHandOver(record, { messages, reader, alters }, { home, threads, notes }),
      };
    },

    "delivery.acknowledge"({ deliveryId }, call) {
      const deliveryIn = ({ deliveries }: review.ThreadRecord) =>
        deliveries.find(({ id }) => id === deliveryId) ?? throwUnknown("Delivery", deliveryId);
      const record = threads.get(
        threads.queries.threadIdOfDelivery(deliveryId) ?? throwUnknown("Delivery", deliveryId),
      );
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
    hint: "Its review may have been deleted. List an agent's bindings with harness.bindingsForSession.",
  });
}

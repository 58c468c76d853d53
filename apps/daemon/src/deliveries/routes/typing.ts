/** The route that needs no set-up: the agent's host types the Message at its empty prompt. */
import type { SendOutcome } from "@cueloop/schema";
import { hasLeft } from "@cueloop/schema/internal";
import type { AgentRegistry } from "../../agents/registry.ts";
import { holdForRefusal } from "../holds.ts";
import { hasReceived } from "./receipt.ts";
import type { Route, RouteOutcome } from "./route.ts";

const NOT_SEEN: RouteOutcome = {
  type: "unconfirmed",
  detail: "It was being typed, and was not seen to arrive.",
};

function outcomeOf(sent: SendOutcome): RouteOutcome {
  if (sent.type === "sent") return { type: "arrived" };
  if (sent.type === "unconfirmed") return { type: "unconfirmed", detail: sent.message };
  return { type: "held", hold: holdForRefusal(sent) };
}

export function typingRoute(agents: AgentRegistry, home: string): Route {
  return {
    name: "typed",
    types: true,

    reaches: (agent) => agents.bound(agent).host.send !== undefined,

    async send({ agent, text }, recordAttempt) {
      const { host, id } = agents.bound(agent);
      const options = { beforePaste: recordAttempt, literal: true };
      const sent = await (host.bindings?.send?.(agent, text(), options) ?? host.send?.(id, text(), options));
      return sent
        ? outcomeOf(sent)
        : { type: "absent", detail: "cueloop cannot type into this agent's terminal." };
    },

    async recover({ agent, messageId, text }, { at, abandoned }) {
      if (await hasReceived(agent, home, { messageId, at })) return { type: "arrived" };
      const bound = agents.bound(agent);
      if (hasLeft(await bound.status())) return NOT_SEEN;
      const options = { mark: messageId, finish: abandoned, literal: true };
      const found = await bound.host.findSent?.(bound.id, text(), options);
      return found ? outcomeOf(found) : NOT_SEEN;
    },
  };
}

/** The route that needs no set-up: typing at the agent's empty prompt. */
import type { SendOutcome } from "@cueloop/schema";
import { hasReceived } from "../agent-files.ts";
import { holdFor, panePresence } from "../presence.ts";
import type { RouteOutcome, Reach, Route } from "./route.ts";

const HOLD_REASONS: Record<string, string> = {
  running: "busy",
  sending: "busy",
  dialog: "dialog",
  draft: "draft",
  gone: "gone",
  "not-found": "gone",
  "other-agent": "gone",
};

const GONE: RouteOutcome = { type: "held", hold: { reason: "gone" } };
const NOT_SEEN: RouteOutcome = {
  type: "unconfirmed",
  detail: "It was being typed, and was not seen to arrive.",
};

function outcomeOf(sent: SendOutcome): RouteOutcome {
  if (sent.type === "sent") return { type: "arrived" };
  if (sent.type === "unconfirmed") return { type: "unconfirmed", detail: sent.message };
  return { type: "held", hold: { reason: HOLD_REASONS[sent.reason] ?? "unreachable", detail: sent.message } };
}

export function typingRoute({ panes, home }: Reach): Route {
  return {
    name: "typed",
    types: true,

    reaches: ({ pane }) => pane !== undefined,

    async send({ agent, text }, commit) {
      if (!agent.pane) return GONE;
      const hold = holdFor(await panePresence(agent.pane, panes));
      if (hold) return { type: "held", hold };
      const { tmuxSocket, id, instance } = agent.pane;
      const { publisher } = await panes.server(tmuxSocket);
      return outcomeOf(await publisher.send(id, text(), { instance, beforePaste: commit, literal: true }));
    },

    async recover({ agent, messageId, text }, { at, abandoned }) {
      if (await hasReceived(agent, home, { messageId, at })) return { type: "arrived" };
      if (!agent.pane || (await panePresence(agent.pane, panes)) === "gone") return NOT_SEEN;
      const { tmuxSocket, id, instance } = agent.pane;
      const { publisher } = await panes.server(tmuxSocket);
      const found = await publisher.findSent(id, text(), {
        instance,
        mark: messageId,
        finish: abandoned,
        literal: true,
      });
      return found ? outcomeOf(found) : NOT_SEEN;
    },
  };
}

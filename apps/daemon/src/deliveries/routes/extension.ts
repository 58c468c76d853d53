/**
 * The socket of the pi extension or the OpenCode plugin. It remembers each attempt by its key. Asked about a key that
 * it has not had, it refuses that key from then on, so after a crash its "no" makes it safe to send again.
 */
import { reportOf } from "../../agents/agent-files.ts";
import { hasReceived } from "./receipt.ts";
import type { RouteOutcome, Route } from "./route.ts";
import { exchange } from "./socket-exchange.ts";

const NO_ANSWER: RouteOutcome = {
  type: "unconfirmed",
  detail: "The agent was handed it, and did not answer.",
};

export function extensionRoute(home: string): Route {
  return {
    name: "extension",

    reaches: (agent) => reportOf(agent, home)?.socket !== undefined,

    async send({ agent, messageId, text }, recordAttempt) {
      const socket = reportOf(agent, home)?.socket;
      const message = { v: 1, text: text() };
      const answer =
        socket && (await exchange(socket, () => ({ ...message, key: `${messageId} ${recordAttempt()}` })));
      if (answer === "taken") return { type: "arrived" };
      if (answer !== undefined && answer !== "not-taken") return NO_ANSWER;
      return { type: "absent", detail: `cueloop's extension in ${agent.label} does not take it.` };
    },

    async recover({ agent, messageId }, { at }) {
      const socket = reportOf(agent, home)?.socket;
      const answer = socket && (await exchange(socket, () => ({ v: 1, key: `${messageId} ${at}` })));
      if (answer === "not-taken") return { type: "held", hold: { reason: "sending" } };
      return answer === "taken" || (await hasReceived(agent, home, { messageId, at }))
        ? { type: "arrived" }
        : NO_ANSWER;
    },
  };
}

/** herdr's `agent.prompt`. herdr types the text, so it waits for an empty prompt as typing does. */
import { errorCode, errorMessage } from "@cueloop/schema";
import { submitKeys } from "@cueloop/signals/internal";
import { promptHerdrAgent } from "@cueloop/surface-herdr";
import { hasReceived } from "./receipt.ts";
import type { Route } from "./route.ts";

const HOLD_REASONS = {
  busy: "busy",
  blocked: "dialog",
  "not-ready": "unreachable",
  unreachable: "unreachable",
} as const;

export function herdrRoute(home: string): Route {
  return {
    name: "herdr",
    types: true,

    reaches: ({ herdr }) => herdr !== undefined,

    async send({ agent, text }, recordAttempt) {
      if (!agent.herdr) return { type: "absent", detail: "The agent is not in herdr." };
      // herdr presses Enter itself, and would report a text as sent that stays at the prompt.
      const keys = await submitKeys(agent.kind, {
        env: agent.env ?? {},
        cwd: "/",
        argv: [],
        startedAt: Date.now(),
      });
      if (keys.at(-1) !== "\r") {
        return { type: "absent", detail: `herdr presses Enter, which is not ${agent.label}'s submit key.` };
      }
      const prompt = text();
      recordAttempt();
      try {
        const sent = await promptHerdrAgent(agent.herdr, prompt);
        if (sent.type === "sent") return { type: "arrived" };
        if (sent.type === "unconfirmed") return { type: "unconfirmed", detail: sent.message };
        const reason = sent.type === "gone" ? "gone" : HOLD_REASONS[sent.reason];
        return { type: "held", hold: { reason, detail: sent.message } };
      } catch (error) {
        if (errorCode(error) !== "too_large") throw error;
        return { type: "absent", detail: errorMessage(error) };
      }
    },

    recover: async ({ agent, messageId }, { at }) =>
      (await hasReceived(agent, home, { messageId, at }))
        ? { type: "arrived" }
        : { type: "unconfirmed", detail: "herdr was handed it, and it was not seen to arrive." },
  };
}

/** The routes to an agent, best first. */
import { claudeSocketRoute } from "./claude-socket.ts";
import { codexQueueRoute } from "./codex-queue.ts";
import { extensionRoute } from "./extension.ts";
import { herdrRoute } from "./herdr.ts";
import { holdFor, type Presence, standingOf } from "../presence.ts";
import type { Reach, Route } from "./route.ts";
import { typingRoute } from "./typing.ts";

/** An agent's own inbox leaves a draft alone, and needs no prompt on screen. */
const NO_OBSTACLE: Presence[] = ["draft", "unknown"];

export function routes(reach: Reach): Route[] {
  return [
    betweenTurns(extensionRoute(reach), reach, NO_OBSTACLE),
    betweenTurns(codexQueueRoute(reach), reach, NO_OBSTACLE),
    betweenTurns(herdrRoute(reach), reach, []),
    betweenTurns(claudeSocketRoute(reach), reach, NO_OBSTACLE),
    typingRoute(reach),
  ];
}

/** Gives a Message a turn of its own, so that nothing that the agent did before it is taken for the next round. */
function betweenTurns(route: Route, reach: Reach, harmless: Presence[]): Route {
  return {
    ...route,
    async send(parcel, commit) {
      const { presence } = await standingOf(parcel.agent, reach);
      const hold = harmless.includes(presence) ? undefined : holdFor(presence);
      return hold ? { type: "held", hold } : route.send(parcel, commit);
    },
  };
}

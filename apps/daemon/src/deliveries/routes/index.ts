/** The routes to an agent, best first. */
import type { AgentRegistry } from "../../agents/registry.ts";
import { claudeSocketRoute } from "./claude-socket.ts";
import { codexQueueRoute } from "./codex-queue.ts";
import { extensionRoute } from "./extension.ts";
import { herdrRoute } from "./herdr.ts";
import type { Route } from "./route.ts";
import { typingRoute } from "./typing.ts";

/** `home` is cueloop's home, where hooks leave their reports. */
export function allRoutes(agents: AgentRegistry, home: string): Route[] {
  return [
    extensionRoute(home),
    codexQueueRoute(home),
    herdrRoute(home),
    claudeSocketRoute(home),
    typingRoute(agents, home),
  ];
}

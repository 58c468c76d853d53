import type { ThreadSummary } from "@cueloop/schema";
import type { AgentEvent } from "../agents/events.ts";

/** Returns the event that tells the person of a round whose agent waits for the verdict, and so looks busy. */
export function waitingForVerdict({ id, agent, title, workspace }: ThreadSummary): AgentEvent {
  return {
    type: "blocked",
    host: "",
    agent: {
      id,
      kind: agent?.kind ?? "An agent",
      name: title,
      cwd: workspace.repoRoot,
      state: "needs-input",
      excerpt: `It waits for your verdict on: ${title}`,
    },
  };
}

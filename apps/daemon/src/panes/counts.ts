import type { AnyResult, ServerPanes } from "@cueloop/protocol";
import type { AgentState } from "@cueloop/schema";

export function paneCounts({ panes, stale }: ServerPanes): AnyResult<"pane.counts"> {
  const count = (state: AgentState) => panes.filter((pane) => pane.state === state).length;
  return {
    "needs-input": count("needs-input"),
    done: count("done"),
    idle: panes.filter(({ reason }) => reason === "no-turn-yet").length,
    unknown: count("unknown"),
    running: count("running"),
    unseen: panes.filter(({ unseen }) => unseen).length,
    stale,
  };
}

/** What a Turn is doing, in a few words. */
import { printableLine, type TurnEvent } from "@cueloop/schema";
import { startProgress } from "../../io/progress.ts";

const MAX_TOOL_CHARS = 24;
const PHASES = { queued: "Waiting for another turn", starting: "Starting the agent", working: "Working" };

function activityOf(event: TurnEvent): string | undefined {
  if (event.type === "phase") return PHASES[event.phase];
  if (event.type === "tool-result") return PHASES.working;
  const tool =
    event.type === "reply" ? event.content.findLast((block) => block.type === "tool_use") : undefined;
  return tool && `Running ${printableLine(tool.name).slice(0, MAX_TOOL_CHARS)}`;
}

export function turnProgress() {
  let activity = PHASES.working;
  return {
    show: (event: TurnEvent) => void (activity = activityOf(event) ?? activity),
    stop: startProgress(() => activity),
  };
}

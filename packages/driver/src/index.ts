export { Agent, type Attachment, type TurnOptions } from "./agent.ts";
export { checkOpening, type Opening, type Plan, planTurn } from "./plan.ts";
export { failedTurn } from "./result.ts";
export { type RunOptions, runTurn } from "./run-turn.ts";
export { TurnLog } from "./turn-log.ts";
export { settingsFor } from "./settings.ts";

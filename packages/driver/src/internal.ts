/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { Agent, type Attachment } from "./agent.ts";
export { checkOpening, type TurnPlan, planTurn } from "./plan.ts";
export { failedTurn } from "./result.ts";
export { loadTurnSettings } from "./settings.ts";

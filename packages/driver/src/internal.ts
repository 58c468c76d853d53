/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { Agent, type Attachment } from "./agent.ts";
export { checkOpening, type Plan, planTurn } from "./plan.ts";
export { failedTurn } from "./result.ts";
export { settingsFor } from "./settings.ts";

/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { DrivenAgent, type Attachment } from "./agent/driven-agent.ts";
export { realFolder } from "./plan/launch.ts";
export { checkConversationChoice, type ConversationChoice, type TurnPlan, planTurn } from "./plan/plan.ts";
export { failedTurn, reasonOf } from "./result.ts";
export { loadTurnSettings } from "./plan/settings.ts";
export { findTranscript } from "./plan/transcript-files.ts";
export { loadValidator } from "./structured/reply-schema.ts";
export { loadPty, loadScreen } from "./terminal/pty.ts";
export type { Screen } from "./terminal/screen.ts";

export { isRunning } from "@cueloop/processes";
export { type AgentProcess, agentsAbove } from "./agents-above.ts";
export { readSignal } from "./sources.ts";
export { findTranscripts } from "./transcripts.ts";

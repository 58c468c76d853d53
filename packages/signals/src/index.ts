export { type AgentProcess, agentsAbove, isRunning } from "./processes.ts";
export { readSignal } from "./sources.ts";
export { findTranscripts } from "./transcripts.ts";

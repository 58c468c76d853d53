export { type AgentProcess, agentsAbove, isRunning } from "./processes.ts";
export { readReport, type Report, writeReport } from "./report.ts";
export { readSignal, type SignalSource, signalSources } from "./sources.ts";
export { findTranscripts, hasPrompt, turnIn } from "./transcripts.ts";

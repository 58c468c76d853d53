/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { FileFollower } from "./file-follower.ts";
export { followHookFiles, statusHookScript } from "./hook-files.ts";
export { reportHookEvent } from "./hook-report.ts";
export { hasMcpServer } from "./mcp-server.ts";
export { readAgentSettings } from "./read-settings.ts";
export { AgentRecord } from "./records/agent-record.ts";
export { readReport, type Report, writeReport } from "./report.ts";
export { type SettingsKind, settingsOf } from "./settings-files.ts";
export type { SignalSource } from "./session-files/session-files.ts";
export { signalSources, terminalBehindServer } from "./sources.ts";
export { submitKeys } from "./submit-keys.ts";
export { hasPrompt, latestConversationIn, readLastReply, readLastTurn } from "./transcripts.ts";

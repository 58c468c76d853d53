/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { agentEnvironment, type MarkedAgent, markedAgents } from "./agent-environment.ts";
export { daemonEnvironment } from "./daemon-environment.ts";
export { runAfter, durationFromEnv, formatDuration, monotonicMs, parseDuration } from "./duration.ts";
export { feedbackFolder, homeOf, realPath, wrapFolder } from "./paths.ts";
export { checkOwnFolder, ensurePrivateFolder } from "./private-folder.ts";

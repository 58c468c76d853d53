export { agentEnvironment } from "./agent-environment.ts";
export { daemonEnvironment } from "./daemon-environment.ts";
export { after, durationFromEnv, monotonicMs, parseDuration } from "./duration.ts";
export { homeOf, type HomePaths, homePaths } from "./paths.ts";
export { checkOwnFolder, ensurePrivateFolder } from "./private-folder.ts";

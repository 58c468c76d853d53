export { CueloopError } from "@cueloop/schema";
export { DaemonCore } from "./core.ts";
export { type Daemon, type DaemonOptions, startDaemon } from "./server/daemon.ts";

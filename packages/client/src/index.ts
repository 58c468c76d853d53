export type { DaemonEvent, Method, Params, Result } from "@cueloop/protocol";
export type { Annotation, Message, Thread, ThreadSummary } from "@cueloop/schema";
export type { Launcher } from "./autostart.ts";
export { type ConnectOptions, DaemonClient, type SubscribeOptions, type WaitResult } from "./client.ts";
export { DaemonClientError } from "./error.ts";
export { followAgents, followPanes } from "./follow-panes.ts";
export type { DaemonInfo } from "./handshake.ts";
export { pingDaemon, stopDaemon } from "./stop.ts";

export { DaemonClient } from "@cueloop/client";
export { type McpOptions, serveMcp } from "./server.ts";
export type { GivenText, ReviewHost, ReviewRequest } from "./review-host.ts";

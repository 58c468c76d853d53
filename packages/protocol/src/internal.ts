/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { BROWSER_METHODS } from "./browser-methods.ts";
export { Exchange } from "./exchange.ts";
export { LiveEventNameSchema, RequestSchema, ThreadEventNameSchema } from "./frames.ts";
export { encodeWithAttached } from "./framing.ts";
export type { InboxItem, ServerStatus } from "./inbox-methods.ts";
export {
  type LinkFault,
  type Machine,
  MachineNameSchema,
  type MachineStatus,
  SshArgsSchema,
} from "./machine-methods.ts";
export type { ParsedParams } from "./methods.ts";
export {
  ALREADY_RUNNING_EXIT_CODE,
  BRIDGE_READY,
  BRIDGE_SILENCE_MS,
  DaemonFrameSchema,
  type FirstFiles,
  MAX_WAIT_MS,
  NO_REQUEST_ID,
  ROLES,
} from "./replies.ts";
export { Subscriptions } from "./subscriptions.ts";
export { resultSchemaOf } from "./result-schema.ts";
export type { WriteResult } from "./undo-methods.ts";
export { type PushSubscription, PushSubscriptionSchema, type WebDevice } from "./web-methods.ts";
export * from "./web-wire.ts";
export * from "./wrap-protocol.ts";
export type { CheckProposal } from "./check-methods.ts";

export {
  type DaemonEvent,
  type DaemonFrame,
  DaemonFrameSchema,
  ERROR_CODES,
  type LiveEventName,
  NO_REQUEST_ID,
  PROTOCOL,
  type Request,
  RequestSchema,
  type ThreadEventName,
  ThreadEventNameSchema,
  type WireError,
} from "./frames.ts";
export { encodeFrame, type Frame, FrameDecoder, MAX_REPLY_BYTES, MAX_REQUEST_BYTES } from "./framing.ts";
export {
  type AnyResult,
  isMethod,
  MAX_WAIT_MS,
  type Method,
  methods,
  type Params,
  type ParsedParams,
  type Result,
} from "./methods.ts";
export type { PaneResource, ServerPanes, WatchedPane } from "./pane-methods.ts";
export { type Role, RoleSchema } from "./row.ts";

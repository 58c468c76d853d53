export {
  ERROR_CODES,
  type LiveEventName,
  type Request,
  RequestSchema,
  type ThreadEventName,
  ThreadEventNameSchema,
} from "./frames.ts";
export { encodeFrame, type Frame, FrameDecoder, MAX_REPLY_BYTES, MAX_REQUEST_BYTES } from "./framing.ts";
export {
  type AnyResult,
  isMethod,
  type Method,
  methods,
  type Params,
  type ParsedParams,
  type Result,
} from "./methods.ts";
export type { PaneResource, ServerPanes, WatchedPane } from "./pane-methods.ts";
export {
  type DaemonEvent,
  MAX_WAIT_MS,
  NO_REQUEST_ID,
  parseDaemonFrame,
  PROTOCOL,
  type Role,
  ROLES,
  type WireError,
} from "./replies.ts";

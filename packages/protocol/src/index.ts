export { ERROR_CODES, type LiveEventName, type Request, type ThreadEventName } from "./frames.ts";
export { encodeFrame, type Frame, FrameDecoder, MAX_REPLY_BYTES, MAX_REQUEST_BYTES } from "./framing.ts";
export { type AnyResult, isMethod, type Method, methods, type Params, type Result } from "./methods.ts";
export type { PaneResource, ServerPanes, WatchedPane } from "./pane-methods.ts";
export { type DaemonEvent, PROTOCOL, type Role, type WireError } from "./replies.ts";

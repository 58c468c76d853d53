/** Requests, and the names of errors and events. */
import * as v from "valibot";
import { TURN_ERROR_CODES } from "./turn-methods.ts";

export const ERROR_CODES = [
  "bad_json",
  "too_large",
  "unknown_method",
  "invalid_params",
  "forbidden",
  "not_found",
  "resolved",
  "invalid_state",
  "stopping",
  "internal",
  "pane_not_found",
  "no_tmux_client",
  "no_tmux_server",
  "tmux_missing",
  "tmux_timeout",
  "tmux_failed",
  ...TURN_ERROR_CODES,
] as const;

export const RequestSchema = v.object({
  id: v.number(),
  method: v.string(),
  params: v.optional(v.unknown()),
  /** Made by the client. A change that is sent again under the same key is not made again. */
  requestKey: v.optional(v.pipe(v.string(), v.nonEmpty(), v.maxLength(256))),
});
export type Request = v.InferOutput<typeof RequestSchema>;

/** Events that follow from a stored change. Every subscriber gets them, and a cursor replays them. */
export const ThreadEventNameSchema = v.picklist([
  "session.created",
  "session.updated",
  "session.revised",
  "message.sent",
  "inbox.changed",
]);
export type ThreadEventName = v.InferOutput<typeof ThreadEventNameSchema>;

/** Events about the present moment. They go only to subscribers that name them, and are not replayed. */
export const LiveEventNameSchema = v.picklist(["waiters.changed", "panes.changed", "turns.changed"]);
export type LiveEventName = v.InferOutput<typeof LiveEventNameSchema>;

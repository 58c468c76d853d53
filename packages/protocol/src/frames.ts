/** Requests, and the names of errors and events. */
import type { ErrorCode } from "@cueloop/schema/internal";
import * as v from "valibot";
import { TURN_ERROR_CODES } from "./turn-methods.ts";

/** A new code goes at the end, because the type of this list gives each code its position. */
export const ERROR_CODES = [
  /** The line is no request. The reply has the id -1. */
  "bad_json",
  /** The request, its answer or something in it is over a limit. */
  "too_large",
  /** No method has that name. */
  "unknown_method",
  /** A parameter is wrong, or does not fit this Thread. The message names it. */
  "invalid_params",
  /** The role is too low, the token is wrong, or it is another author's. */
  "forbidden",
  /** There is no such Thread, Binding, Delivery or Message. */
  "not_found",
  /** The Thread has its verdict, and takes only replies and follow-ups until its next revision. */
  "resolved",
  /** The Thread is not in the state that the call needs, or its text has moved on. */
  "invalid_state",
  /** The daemon is stopping. Connect again and repeat the call. */
  "stopping",
  /** Anything else, such as a full disk or a bug. The daemon's log has the details. */
  "internal",
  /** There is no such pane, or no agent in it. */
  "pane_not_found",
  /** No terminal is attached to that tmux server, so there is none to move. */
  "no_tmux_client",
  /** No tmux server is at that socket. */
  "no_tmux_server",
  /** tmux is not installed. */
  "tmux_missing",
  /** tmux did not answer in time. */
  "tmux_timeout",
  /** tmux refused a command. */
  "tmux_failed",
  ...TURN_ERROR_CODES,
  /** Nothing was written, because the files have changed since the turn, the review or the dry run. */
  "conflict",
  /** The link to another machine is down, so the call was not sent. */
  "machine_unreachable",
  /** The link to another machine was lost under the call, which may have been carried out. Repeat it under its key. */
  "unconfirmed",
] as const satisfies readonly ErrorCode[];

export const RequestSchema = v.object({
  id: v.number(),
  method: v.string(),
  params: v.optional(v.unknown()),
  /** Made by the client. A change that is sent again under the same key is not made again. */
  requestKey: v.optional(v.pipe(v.string(), v.nonEmpty(), v.maxLength(256))),
  /** Asks for the long texts of the result to be attached to its line. */
  attach: v.optional(v.boolean()),
});
export type Request = v.InferOutput<typeof RequestSchema>;

/** Events that follow from a stored change. Every subscriber gets them, and a cursor replays them. */
export const ThreadEventNameSchema = v.picklist([
  /** A Thread was started. */
  "session.created",
  /** A Thread changed within its round. */
  "session.updated",
  /** A Thread has a new revision. */
  "session.revised",
  /** A Thread has its verdict. */
  "message.sent",
  /** A Thread was started, judged, revised, renamed or deleted. */
  "inbox.changed",
]);
export type ThreadEventName = v.InferOutput<typeof ThreadEventNameSchema>;

/** Events about the present moment. They go only to subscribers that name them, and are not replayed. */
export const LiveEventNameSchema = v.picklist([
  /** A client began or stopped waiting for a Thread's verdict, or what holds up its Delivery or its diff changed, or its checks did. */
  "waiters.changed",
  /** The Panes changed. Ask for them again. */
  "panes.changed",
  /** The conversations changed. Ask for them again. */
  "turns.changed",
  /** An agent came, went or changed, on any host. Ask for the agents again. */
  "agents.changed",
  /** An agent's name or work changed, or an agent or a Thread was dismissed or came back. Ask for the inbox again. The daemon follows the agents' work only while a client listens for this. */
  "rows.changed",
  /** Another machine was added or removed, or its rows became stale or current. Ask for the inbox again. */
  "machines.changed",
]);
export type LiveEventName = v.InferOutput<typeof LiveEventNameSchema>;

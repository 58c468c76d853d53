/**
 * What the daemon sends. This file uses no schema library, so that a client which has nothing else to check
 * starts without loading one.
 */

/** The versions of this wire that this build speaks. `max` rises when a client needs something new. */
export const PROTOCOL = { min: 1, max: 2 } as const;

/** The `id` of a reply to a line that was no request. */
export const NO_REQUEST_ID = -1;

/** The longest that one `session.wait` parks. A client chains them for longer. */
export const MAX_WAIT_MS = 86_400_000;

export const ROLES = ["owner", "collaborator", "agent"] as const;
export type Role = (typeof ROLES)[number];

export interface WireError {
  code: string;
  message: string;
  hint?: string;
}

export interface DaemonEvent {
  /** Open, so that a newer daemon's events do not break an older client. */
  event: string;
  sessionId?: string;
  entryId?: string;
  cursor?: string;
}

export type DaemonFrame = { id: number; result: unknown } | { id: number; error: WireError } | DaemonEvent;

const fieldsOf = (value: unknown): Record<string, unknown> => (typeof value === "object" ? { ...value } : {});
const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);

/** Nothing if it is neither a reply nor an event. */
export function parseDaemonFrame(value: unknown): DaemonFrame | undefined {
  const { id, result, error, event, sessionId, entryId, cursor } = fieldsOf(value);
  if (typeof id !== "number") {
    if (typeof event !== "string") return undefined;
    return { event, sessionId: textOf(sessionId), entryId: textOf(entryId), cursor: textOf(cursor) };
  }
  if (result !== undefined) return { id, result };
  const { code, message, hint } = fieldsOf(error);
  if (typeof code !== "string" || typeof message !== "string") return undefined;
  return { id, error: { code, message, hint: textOf(hint) } };
}

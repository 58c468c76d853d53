/** What the daemon sends, and the constants that both ends of the wire share. */
import * as v from "valibot";

/** The versions of this wire that this build speaks. `max` rises when a client needs something new. */
export const PROTOCOL = { min: 1, max: 3 } as const;

/** The `id` of a reply to a line that was no request. */
export const NO_REQUEST_ID = -1;

/** The longest that one `session.wait` parks. A client chains them for longer. */
export const MAX_WAIT_MS = 86_400_000;

/** A daemon that a client started exits with this code when another daemon holds the home. It is EX_TEMPFAIL. */
export const ALREADY_RUNNING_EXIT_CODE = 75;

/** `cueloop machines bridge` prints this when the wire begins. What came before it is from a login script. */
export const BRIDGE_READY = "\ncueloop bridge: ready\n";

/** The bridge leaves when nothing has come for this long, as when the laptop at the other end sleeps. */
export const BRIDGE_SILENCE_MS = 120_000;

export const ROLES = ["owner", "collaborator", "agent"] as const;
export type Role = (typeof ROLES)[number];

export interface WireError {
  code: string;
  message: string;
  hint?: string;
}

export interface DaemonEvent {
  /** This is any string, so that a newer daemon's events do not break an older client. */
  event: string;
  sessionId?: string;
  entryId?: string;
  cursor?: string;
}

const optionalString = v.optional(v.string());

/** A line from the daemon is a result, an error or an event. */
export const DaemonFrameSchema = v.union([
  v.object({ id: v.number(), result: v.unknown() }),
  v.object({
    id: v.number(),
    error: v.object({ code: v.string(), message: v.string(), hint: optionalString }),
  }),
  v.object({ event: v.string(), sessionId: optionalString, entryId: optionalString, cursor: optionalString }),
]);

export const EmptyObject = v.object({});

export const DaemonInfoSchema = v.object({
  pid: v.number(),
  version: v.string(),
  /** Tells one installed copy of a version from another. */
  build: optionalString,
  /** New for each run. Machines that were made from one image can agree in all the rest. */
  runId: optionalString,
  /** Absent from the alpha daemon. */
  protocol: v.optional(v.object({ min: v.number(), max: v.number() })),
});

/** The start of a diff that is still being captured. */
export const FirstFilesSchema = v.object({ repoRoot: v.string(), title: v.string(), content: v.string() });
export type FirstFiles = v.InferOutput<typeof FirstFilesSchema>;

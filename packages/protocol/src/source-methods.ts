/** The methods that open a Source, revise a Thread from it, and keep its diff up to date. */
import { BindingSchema } from "@cueloop/schema";
import {
  ArtifactMetaSchema,
  ChangesAboutSchema,
  IdSchema,
  SourceRequestSchema,
  SourceWarningSchema,
} from "@cueloop/schema/internal";
import * as v from "valibot";
import { FirstFilesSchema } from "./replies.ts";
import { absolutePath, AnyView, callerEnvironment, EmptyObject, type MethodDefinition, view } from "./row.ts";

const optionalString = v.optional(v.string());

/** Leaves the Thread's Binding alone if it has its verdict. */
const unless = v.optional(v.picklist(["resolved"]));

const bindTo = v.optional(
  v.variant("type", [
    v.object({ type: v.literal("caller"), pid: v.number(), tmuxSocket: optionalString, unless }),
    v.object({ type: v.literal("pane"), tmuxSocket: v.string(), paneId: v.string(), unless }),
    v.object({ type: v.literal("agent"), agent: v.string(), tmuxSocket: optionalString, unless }),
    v.object({ type: v.literal("session"), harness: IdSchema, harnessSessionId: IdSchema, unless }),
  ]),
);

const addressedAnnotationIds = v.optional(v.array(v.string()), () => []);

const OpenedSchema = v.object({
  thread: AnyView,
  binding: v.nullable(BindingSchema),
  warnings: v.array(SourceWarningSchema),
  /** What the review screen says above an agent's changes or a jj change. */
  about: v.optional(ChangesAboutSchema),
});

export const sourceMethods = {
  /** Captures a Source, puts it into its Thread or a new one, and binds that Thread to an agent. */
  "session.openSource": {
    role: "owner",
    params: v.object({
      /** What to review: a diff from `git`, a `pr`, a `file`, or the text itself as `stdin`. */
      source: SourceRequestSchema,
      cwd: absolutePath,
      /** The caller's whole environment. Every capture of this Source uses it, and its secrets are never stored. */
      env: callerEnvironment,
      /** Which Thread it goes into. `by-session` and `plan-gate` look among those of the session in `bindTo`. */
      thread: v.optional(
        v.picklist(["by-source", "new", "standalone", "by-session", "plan-gate"]),
        "by-source",
      ),
      meta: v.optional(ArtifactMetaSchema),
      /**
       * Who gets the feedback: the agent that the `caller` runs under, any `agent`, a `pane`, or an adapter's `session`.
       * A `caller` or an `agent` never takes another agent's Thread, and gets one of its own. A `pane` moves the Thread.
       */
      bindTo,
      addressedAnnotationIds,
      view,
    }),
    /** `warnings` name what the capture left out. */
    result: OpenedSchema,
  },
  /** Gives the first files of this connection's next `session.openSource` while the rest is captured, or else null. */
  "session.firstFiles": { role: "owner", params: EmptyObject, result: v.nullable(FirstFilesSchema) },
  /** Starts the next round by capturing the Thread's Source again. Fails with `no_source` if that cannot be done. */
  "session.reviseSource": {
    role: "owner",
    params: v.object({
      id: IdSchema,
      /** Takes this round's text from here instead. The Thread keeps its Source. */
      from: v.optional(SourceRequestSchema),
      env: callerEnvironment,
      bindTo,
      addressedAnnotationIds,
      view,
    }),
    result: OpenedSchema,
  },
  /** Keeps a Thread's diff up to date while it is on screen, until `session.unwatch` or the end of the connection. */
  "session.watch": { role: "any", params: v.object({ id: IdSchema }), result: EmptyObject },
  /** Ends this connection's `session.watch`. */
  "session.unwatch": { role: "any", params: v.object({ id: IdSchema }), result: EmptyObject },
} as const satisfies Record<string, MethodDefinition>;

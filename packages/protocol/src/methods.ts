/**
 * The one table of methods. The daemon's dispatch and the client's types both come from it, so a new
 * method is one row here and one handler in the daemon.
 */
import {
  ArtifactSchema,
  DraftSchema,
  FileContentsSchema,
  IdSchema,
  NewAnnotationSchema,
  OutcomeSchema,
  SourceSchema,
  ThreadStatusSchema,
  type ThreadView,
  type ThreadViews,
  type ViewName,
  WorkspaceSchema,
} from "@cueloop/schema";
import * as v from "valibot";
import { deliveryMethods } from "./delivery-methods.ts";
import { LiveEventNameSchema } from "./frames.ts";
import { paneMethods } from "./pane-methods.ts";
import { MAX_WAIT_MS, ROLES } from "./replies.ts";
import { AnyView, Nothing, type Row, view } from "./row.ts";
import { surfaceMethods } from "./surface-methods.ts";
import { threadMethods } from "./thread-methods.ts";
import { turnMethods } from "./turn-methods.ts";

const id = IdSchema;
const optionalString = v.optional(v.string());
const addressedAnnotationIds = v.optional(v.array(v.string()), () => []);

const comment = {
  role: "any",
  params: v.object({
    id,
    annotation: NewAnnotationSchema,
    authorName: optionalString,
    /** The text that was read. If the Thread has moved on from it, the comment follows its line. */
    contentId: optionalString,
    view,
  }),
  result: AnyView,
} as const;

export const methods = {
  "daemon.ping": {
    role: "any",
    params: Nothing,
    result: v.object({
      pid: v.number(),
      version: v.string(),
      /** Tells one installed copy of a version from another. */
      build: optionalString,
      /** Absent from the alpha daemon. */
      protocol: v.optional(v.object({ min: v.number(), max: v.number() })),
    }),
  },
  "daemon.hello": {
    role: "any",
    params: v.object({ role: v.picklist(ROLES), token: optionalString, author: v.optional(IdSchema) }),
    result: Nothing,
  },
  "daemon.shutdown": { role: "owner", params: Nothing, result: Nothing },

  "events.subscribe": {
    role: "any",
    params: v.object({
      /** An event's cursor, to be sent what followed it; or `now`, to be given a first cursor. */
      since: optionalString,
      live: v.optional(v.array(LiveEventNameSchema), () => []),
    }),
    /** `fresh` says that the events after `since` are no longer known: fetch everything again. */
    result: v.object({ cursor: optionalString, fresh: v.optional(v.boolean()) }),
  },

  "session.create": {
    role: "owner",
    params: v.object({ workspace: WorkspaceSchema, artifact: ArtifactSchema, view }),
    result: AnyView,
  },
  "session.open": {
    role: "owner",
    params: v.object({
      workspace: WorkspaceSchema,
      artifact: ArtifactSchema,
      source: SourceSchema,
      /** Start a new Thread, though this Source has one. */
      fresh: v.optional(v.boolean()),
      headCommit: optionalString,
      addressedAnnotationIds,
      view,
    }),
    result: AnyView,
  },
  "session.get": { role: "any", params: v.object({ id, view }), result: AnyView },
  "session.content": {
    role: "any",
    params: v.object({
      id,
      revision: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
      /** The reviewer's text. Where there is none, the submitted one. */
      workingCopy: v.optional(v.boolean()),
      /** One file of a diff: `content` is its part of the patch, and `file` both of its sides. */
      path: optionalString,
    }),
    /** `file` is absent where the diff does not have that file, or came without whole files. */
    result: v.object({ contentId: v.string(), content: v.string(), file: v.optional(FileContentsSchema) }),
  },
  "session.list": {
    role: "any",
    params: v.object({
      filter: v.optional(
        v.object({
          status: v.optional(ThreadStatusSchema),
          workspace: v.optional(v.object({ repoRoot: optionalString, branch: optionalString })),
        }),
        () => ({}),
      ),
      /** Only this many: those that changed last. */
      limit: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(1))),
      view,
    }),
    result: v.array(AnyView),
  },
  "session.wait": {
    role: "any",
    params: v.object({
      id,
      timeoutMs: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_WAIT_MS)), 60_000),
      view,
    }),
    result: v.nullable(AnyView),
  },
  "session.comment": comment,
  "session.annotate": comment,
  "session.removeAnnotation": {
    role: "any",
    params: v.object({ id, annotationId: IdSchema, view }),
    result: AnyView,
  },
  "session.setDraft": { role: "owner", params: v.object({ id, draft: DraftSchema }), result: Nothing },
  "session.sendMessage": {
    role: "owner",
    params: v.object({
      id,
      outcome: OutcomeSchema,
      summary: v.optional(v.string(), ""),
      actionBodies: v.optional(v.record(v.string(), v.string()), () => ({})),
      /** The text that was read. If the Thread has moved on from it, the verdict is refused. */
      contentId: optionalString,
      view,
    }),
    result: AnyView,
  },
  "session.acknowledge": { role: "owner", params: v.object({ id, messageId: IdSchema }), result: Nothing },
  "session.submitRevision": {
    role: "owner",
    params: v.object({
      id,
      content: v.string(),
      files: v.optional(v.array(FileContentsSchema)),
      headCommit: optionalString,
      addressedAnnotationIds,
      view,
    }),
    result: AnyView,
  },
  "session.delete": { role: "owner", params: v.object({ id }), result: Nothing },

  ...threadMethods,
  ...deliveryMethods,
  ...paneMethods,
  ...surfaceMethods,
  ...turnMethods,
} as const satisfies Record<string, Row>;

export type Method = keyof typeof methods;

export function isMethod(name: string): name is Method {
  return Object.hasOwn(methods, name);
}

/** What a caller passes. */
export type Params<M extends Method> = v.InferInput<(typeof methods)[M]["params"]>;
/** What a handler is given: the same, with defaults filled in. */
export type ParsedParams<M extends Method> = v.InferOutput<(typeof methods)[M]["params"]>;
/** What a handler returns. */
export type AnyResult<M extends Method> = v.InferOutput<(typeof methods)[M]["result"]>;
/** What a caller gets: each Thread is in the view that it asked for. */
export type Result<M extends Method, V extends ViewName = "full"> = InView<AnyResult<M>, V>;

type InView<R, V extends ViewName> = R extends ThreadView
  ? ThreadViews[V]
  : R extends ThreadView[]
    ? ThreadViews[V][]
    : R;

/**
 * The one table of methods. The daemon's dispatch and the client's types both come from it, so a new
 * method is one row here and one handler in the daemon. The comments on rows and on their parameters are the text of
 * docs/reference/methods.md.
 */
import { ThreadSummarySchema, type ThreadView, type ViewName, WorkspaceSchema } from "@cueloop/schema";
import {
  ARTIFACT_TYPES,
  DraftSchema,
  FileContentsSchema,
  IdSchema,
  NewAnnotationSchema,
  OutcomeSchema,
  RunningAgentSchema,
  SideSchema,
  SourceSchema,
  SubmittedArtifactSchema,
  ThreadStatusSchema,
  type ThreadViews,
} from "@cueloop/schema/internal";
import * as v from "valibot";
import { agentMethods } from "./agent-methods.ts";
import { critiqueMethods } from "./critique-methods.ts";
import { checkMethods } from "./check-methods.ts";
import { deliveryMethods } from "./delivery-methods.ts";
import { LiveEventNameSchema } from "./frames.ts";
import { inboxMethods } from "./inbox-methods.ts";
import { machineMethods } from "./machine-methods.ts";
import { paneMethods } from "./pane-methods.ts";
import { DaemonInfoSchema, MAX_WAIT_MS, ROLES } from "./replies.ts";
import { AnyView, EmptyObject, type MethodDefinition, view } from "./row.ts";
import { sourceMethods } from "./source-methods.ts";
import { surfaceMethods } from "./surface-methods.ts";
import { threadMethods } from "./thread-methods.ts";
import { turnMethods } from "./turn-methods.ts";
import { undoMethods } from "./undo-methods.ts";
import { webMethods } from "./web-methods.ts";

const id = IdSchema;
const optionalString = v.optional(v.string());
const addressedAnnotationIds = v.optional(v.array(v.string()), () => []);

/** Allows the call after the verdict too. What has been sent cannot be changed, and a reply needs no such leave. */
const followUp = v.optional(v.boolean());

const comment = {
  role: "any",
  params: v.object({
    id,
    annotation: NewAnnotationSchema,
    authorName: optionalString,
    /** The text that was read. If the Thread has moved on from it, the comment follows its line. */
    contentId: optionalString,
    followUp,
    view,
  }),
  result: AnyView,
} as const;

export const methods = {
  /** Says which daemon this is. */
  "daemon.ping": {
    role: "any",
    params: EmptyObject,
    result: DaemonInfoSchema,
  },
  /** Sets this connection's role. The owner gives the text of `owner.token`; another may name its `author`. */
  "daemon.hello": {
    role: "any",
    params: v.object({
      role: v.picklist(ROLES),
      token: optionalString,
      author: v.optional(IdSchema),
      /** The caller's process, by which a Thread's own agent is known. */
      pid: v.optional(v.pipe(v.number(), v.safeInteger())),
      /** The agents that the caller's variables say it runs under. */
      agents: v.optional(v.array(v.omit(RunningAgentSchema, ["pid"]))),
      /** The owner's `SSH_AUTH_SOCK`. Links to other machines use the newest, since each login has its own. */
      sshAuthSock: optionalString,
    }),
    result: EmptyObject,
  },
  /** Answers, then stops the daemon. */
  "daemon.shutdown": { role: "owner", params: EmptyObject, result: EmptyObject },

  /** Sends this connection the events of all Threads from now on, and the `live` ones that it names. */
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

  /** Starts a Thread, at revision 1. */
  "session.create": {
    role: "owner",
    params: v.object({ workspace: WorkspaceSchema, artifact: SubmittedArtifactSchema, view }),
    result: AnyView,
  },
  /** As `session.openSource`, for a text that the caller has captured itself. */
  "session.open": {
    role: "owner",
    params: v.object({
      workspace: WorkspaceSchema,
      artifact: SubmittedArtifactSchema,
      source: SourceSchema,
      /** Start a new Thread, though this Source has one. */
      fresh: v.optional(v.boolean()),
      headCommit: optionalString,
      addressedAnnotationIds,
      view,
    }),
    result: AnyView,
  },
  /** Gives a Thread. Unless the view is `summary`, a diff that nobody is watching is brought up to date first. */
  "session.get": { role: "any", params: v.object({ id, view }), result: AnyView },
  /** Gives one text of a Thread: a revision, the working copy, or one file's part of either. */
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
  /** Gives one side of a PNG, JPEG, GIF, WebP or SVG image in a Thread's diff, as it is in that revision. */
  "session.image": {
    role: "owner",
    params: v.object({
      id,
      path: v.string(),
      side: SideSchema,
      revision: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
      /** For a review of an agent's changes: the number of one of its turns, or `tree` for its whole work tree. */
      scope: v.optional(v.union([v.pipe(v.number(), v.integer(), v.minValue(1)), v.literal("tree")])),
    }),
    result: v.object({ mediaType: v.string(), size: v.number(), base64: v.string() }),
  },
  /** Gives the Threads, oldest first. */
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
      /** In the `summary` view, also gives the Threads of the other machines that the inbox has. */
      machines: v.optional(v.boolean()),
      view,
    }),
    result: v.array(AnyView),
  },
  /** Gives the Threads that a name could mean: by id, start or last part of an id, title, or words of a title. */
  "session.find": {
    role: "any",
    params: v.object({
      /** With none, every Thread `among` those asked for is a match. */
      name: v.optional(v.pipe(v.string(), v.trim(), v.nonEmpty("Expected an id or a title"))),
      among: v.optional(
        v.object({
          status: v.optional(ThreadStatusSchema),
          type: v.optional(v.picklist(ARTIFACT_TYPES)),
          pullRequest: v.optional(v.boolean()),
        }),
        () => ({}),
      ),
      /** False asks for a whole title. Words of a title name only a Thread that has no verdict. */
      words: v.optional(v.boolean(), true),
    }),
    /** `threads` are the last ten of the closest kind of match, oldest first. `total` counts them all. */
    result: v.object({ threads: v.array(ThreadSummarySchema), total: v.number() }),
  },
  /** Gives the Thread once it has a verdict, or null when the time is up. */
  "session.wait": {
    role: "any",
    params: v.object({
      id,
      timeoutMs: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_WAIT_MS)), 60_000),
      /** The id of a Message that the caller has had. While that is the Thread's last, the call waits for another. */
      after: optionalString,
      /** The caller is the agent. It is also given the Thread, with no verdict, when `session.takeCheckReport` has a report. */
      takesCheckReport: v.optional(v.boolean()),
      view,
    }),
    result: v.nullable(AnyView),
  },
  /** Adds an Annotation, or replaces the one that has its id. */
  "session.comment": comment,
  /** Another name for `session.comment`. */
  "session.annotate": comment,
  /** Removes an Annotation. Anyone but the owner may remove only their own. */
  "session.removeAnnotation": {
    role: "any",
    params: v.object({ id, annotationId: IdSchema, followUp, view }),
    result: AnyView,
  },
  /** Keeps the reviewer's unsent words. */
  "session.setDraft": { role: "owner", params: v.object({ id, draft: DraftSchema }), result: EmptyObject },
  /** Gives the verdict: writes the feedback, resolves the Thread and queues its Delivery. Its own agent is refused. */
  "session.sendMessage": {
    role: "owner",
    params: v.object({
      id,
      outcome: OutcomeSchema,
      summary: v.optional(v.string(), ""),
      /** The text for each `/name` in a comment. Unless `via` is `api`, it defaults to the canned comments of the settings. */
      actionBodies: v.optional(v.record(v.string(), v.string()), () => ({})),
      /** The text that was read. If the Thread has moved on from it, the verdict is refused. */
      contentId: optionalString,
      /** If the round has its verdict, sends one more Message with what is new, which may change the verdict. */
      followUp: v.optional(v.boolean()),
      /** Approves the stored diff though it could not be brought up to date. */
      allowStale: v.optional(v.boolean()),
      /** Where the verdict was given, which is kept as its `origin`. */
      via: v.optional(v.picklist(["screen", "command", "agent-dialog", "api"]), "api"),
      view,
    }),
    result: AnyView,
  },
  /** Confirms that a Message has reached its agent. */
  "session.acknowledge": {
    role: "owner",
    params: v.object({ id, messageId: IdSchema }),
    result: EmptyObject,
  },
  /** Starts the next round with a new text. */
  "session.submitRevision": {
    role: "owner",
    params: v.object({
      id,
      content: v.string(),
      files: v.optional(v.array(FileContentsSchema)),
      oldFiles: SubmittedArtifactSchema.entries.oldFiles,
      headCommit: optionalString,
      addressedAnnotationIds,
      view,
    }),
    result: AnyView,
  },
  /** Deletes a Thread, with its Bindings and its Surface handles. */
  "session.delete": { role: "owner", params: v.object({ id }), result: EmptyObject },

  ...sourceMethods,
  ...threadMethods,
  ...critiqueMethods,
  ...deliveryMethods,
  ...agentMethods,
  ...inboxMethods,
  ...machineMethods,
  ...paneMethods,
  ...surfaceMethods,
  ...turnMethods,
  ...undoMethods,
  ...checkMethods,
  ...webMethods,
} as const satisfies Record<string, MethodDefinition>;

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
    : R extends { thread: ThreadView }
      ? Omit<R, "thread"> & { thread: ThreadViews[V] }
      : R;

/** The methods for a Thread's working copy, history and shares, and for the repository behind it. */
import {
  AnnotationSchema,
  FileContentsSchema,
  ForeignThreadSchema,
  IdentitySchema,
  IdSchema,
  PullRequestReviewSchema,
  RejectionSchema,
  ShareLinkSchema,
} from "@cueloop/schema";
import * as v from "valibot";
import { AnyView, Nothing, type Row, view } from "./row.ts";

const id = IdSchema;
const optionalString = v.optional(v.string());
const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** The text that was read. If the Thread has moved on from it, the change is refused. */
const contentId = optionalString;

const name = v.pipe(v.string(), v.trim(), v.nonEmpty("Expected a name"));
/** The daemon has no folder of its own for a path to count from. */
const cwd = v.pipe(v.string(), v.regex(/^\/[^\0]*$/, "Expected an absolute path"));
const Paths = v.array(v.string());
const FileText = v.nullable(v.string());

const ask = <const E extends v.ObjectEntries, const R extends v.GenericSchema>(params: E, result: R) =>
  ({ role: "owner", params: v.object(params), result }) as const;

/** The owner changes a Thread, and gets it back. */
const change = <const E extends v.ObjectEntries>(params: E) =>
  ({ role: "owner", params: v.object({ id, ...params, view }), result: AnyView }) as const;

export const threadMethods = {
  "session.setParticipantName": {
    ...change({ author: IdSchema, name }),
    role: "any",
  },
  "session.setWorkingCopy": change({ workingCopy: optionalString, contentId }),
  "session.cutBlock": change({ blockIndex: index, contentId }),
  "session.restoreBlock": change({ baseBlockIndex: index, line: v.optional(index), contentId }),
  "session.curate": change({
    rejections: v.array(RejectionSchema),
    /** What the indexes count: the hunks of `files` when compared again, or those of the patch text. */
    basis: v.optional(v.picklist(["files", "patch"]), "files"),
    contentId,
  }),
  "session.setViewed": change({
    viewedPaths: v.array(v.string()),
    /** False takes the mark off these paths. */
    viewed: v.optional(v.boolean(), true),
  }),
  "session.setTitle": change({ title: v.string() }),
  "session.refreshDiff": ask({ id }, v.object({ changed: v.boolean() })),

  "session.navigate": change({ entryId: IdSchema, summary: optionalString, branch: v.optional(name) }),
  "session.branch": change({ name }),
  "session.switch": change({ branch: name }),
  "session.label": change({ label: name }),
  "session.fork": change({}),

  "session.setShareId": change({ shareId: IdSchema }),
  "session.setAccess": change({ githubLogins: v.array(v.string()) }),
  "session.setShares": change({ shares: v.array(ShareLinkSchema) }),
  "session.mergeShared": change({
    annotations: v.array(AnnotationSchema),
    participants: v.optional(v.array(IdentitySchema)),
    removals: v.optional(v.array(v.object({ id, annotationId: IdSchema, createdAt: v.string() }))),
  }),
  /** Keeps a Thread from elsewhere under its own id. Where that id is taken, `session.mergeShared` is the way. */
  "session.import": ask({ thread: ForeignThreadSchema, view }, AnyView),

  /** The caller alone may post the verdict, until it leaves. With a `url` that has been done. */
  "session.startPost": ask(
    { id },
    v.object({ review: PullRequestReviewSchema, mayBePosted: v.boolean(), url: optionalString }),
  ),
  "session.finishPost": ask({ id, messageId: IdSchema, url: v.string() }, Nothing),

  "session.workbench": ask({ cwd, view }, AnyView),
  "session.projectFiles": ask({ id }, Paths),
  "session.fileContents": ask({ id, path: v.string() }, FileText),
  "repo.files": ask({ cwd }, Paths),
  "repo.fileContents": ask({ cwd, path: v.string() }, FileText),
  "repo.changes": ask({ cwd }, v.array(v.pick(FileContentsSchema, ["path", "status"]))),
  "repo.diff": ask({ cwd }, v.object({ patch: v.string(), files: v.array(FileContentsSchema) })),
} as const satisfies Record<string, Row>;

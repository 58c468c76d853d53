/** The methods for a Thread's working copy, history and shares, and for the repository behind it. */
import { AnnotationSchema } from "@cueloop/schema";
import {
  FileContentsSchema,
  ForeignThreadSchema,
  IdentitySchema,
  IdSchema,
  PullRequestReviewSchema,
  RejectionSchema,
  ShareLinkSchema,
} from "@cueloop/schema/internal";
import * as v from "valibot";
import { absolutePath, AnyView, callerEnvironment, EmptyObject, type MethodDefinition, view } from "./row.ts";

const id = IdSchema;
const optionalString = v.optional(v.string());
const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** The text that was read. If the Thread has moved on from it, the change is refused. */
const contentId = optionalString;

const name = v.pipe(v.string(), v.trim(), v.nonEmpty("Expected a name"));
const folder = { cwd: absolutePath, env: callerEnvironment };
const Paths = v.array(v.string());
const FileText = v.nullable(v.string());

const ask = <const E extends v.ObjectEntries, const R extends v.GenericSchema>(params: E, result: R) =>
  ({ role: "owner", params: v.object(params), result }) as const;

/** The owner changes a Thread, and gets it back. */
const change = <const E extends v.ObjectEntries>(params: E) =>
  ({ role: "owner", params: v.object({ id, ...params, view }), result: AnyView }) as const;

export const threadMethods = {
  /** Says how an author is to be shown. Anyone but the owner may name only their own. */
  "session.setParticipantName": {
    ...change({ author: IdSchema, name }),
    role: "any",
  },
  /** Replaces the reviewer's copy of the text. With no `workingCopy`, every edit is dropped. */
  "session.setWorkingCopy": change({ workingCopy: optionalString, contentId }),
  /** Cuts a block out of a document's working copy. Blocks count from 0. */
  "session.cutBlock": change({ blockIndex: index, contentId }),
  /** Puts a cut block of the submitted text back, before `line` or at the end. */
  "session.restoreBlock": change({ baseBlockIndex: index, line: v.optional(index), contentId }),
  /** Replaces the list of rejected hunks and changes of a diff. */
  "session.curate": change({
    rejections: v.array(RejectionSchema),
    /** What the indexes count: the hunks of `files` when compared again, or those of the patch text. */
    basis: v.optional(v.picklist(["files", "patch"]), "files"),
    contentId,
  }),
  /** Marks files as viewed. With no paths, every mark is cleared. */
  "session.setViewed": change({
    viewedPaths: v.array(v.string()),
    /** False takes the mark off these paths. */
    viewed: v.optional(v.boolean(), true),
  }),
  /** Renames a Thread. An empty title clears it. */
  "session.setTitle": change({ title: v.string() }),
  /** Takes a diff again now, within its round. */
  "session.refreshDiff": ask({ id }, v.object({ changed: v.boolean() })),

  /** Moves a branch's tip back to an entry. What came after it stays in the tree. */
  "session.navigate": change({ entryId: IdSchema, summary: optionalString, branch: v.optional(name) }),
  /** Starts a branch at the tip, and goes there. */
  "session.branch": change({ name }),
  /** Goes to another branch. */
  "session.switch": change({ branch: name }),
  /** Names the tip. */
  "session.label": change({ label: name }),
  /** Starts a Thread with this one's revisions and comments, and no verdicts, edits or agent. */
  "session.fork": change({}),

  /** Keeps the id of a share, for an adapter that uploads one. */
  "session.setShareId": change({ shareId: IdSchema }),
  /** Keeps the logins that may see that share. */
  "session.setAccess": change({ githubLogins: v.array(v.string()) }),
  /** Keeps a Thread's share links, in place of `shareId` and `access`. */
  "session.setShares": change({ shares: v.array(ShareLinkSchema) }),
  /** Merges the comments of a shared copy. Those that are here win, and a removal counts once. */
  "session.mergeShared": change({
    annotations: v.array(AnnotationSchema),
    participants: v.optional(v.array(IdentitySchema)),
    removals: v.optional(v.array(v.object({ id, annotationId: IdSchema, createdAt: v.string() }))),
  }),
  /** Keeps a Thread from elsewhere under its own id. Where that id is taken, `session.mergeShared` is the way. */
  "session.import": ask({ thread: ForeignThreadSchema, view }, AnyView),

  /** Gives the review to post on a pull request, and keeps others from posting until this caller leaves. */
  "session.startPost": ask(
    { id },
    v.object({
      review: PullRequestReviewSchema,
      mayBePosted: v.boolean(),
      url: optionalString,
      /** Earlier Messages whose posts may have arrived. Finish each one that has, and start again. */
      unconfirmedIds: v.optional(v.array(v.string())),
    }),
  ),
  /** Notes that a verdict has been posted, and where. */
  "session.finishPost": ask({ id, messageId: IdSchema, url: v.string() }, EmptyObject),

  /** Finds or starts the standing Thread of a work tree. */
  "session.workbench": ask({ ...folder, view }, AnyView),
  /** Gives the tracked paths of a Thread's repository. */
  "session.projectFiles": ask({ id }, Paths),
  /** Gives a text file of a Thread's repository, or null if it may not be read. */
  "session.fileContents": ask({ id, path: v.string() }, FileText),
  /** Gives the tracked paths of the repository at `cwd`. */
  "repo.files": ask({ ...folder }, Paths),
  /** Gives a text file of that repository, or null if it may not be read. */
  "repo.fileContents": ask({ ...folder, path: v.string() }, FileText),
  /** Gives the paths that differ from `HEAD` in that work tree. */
  "repo.changes": ask({ ...folder }, v.array(v.pick(FileContentsSchema, ["path", "status"]))),
  /** Gives the diff of that work tree against `HEAD`. */
  "repo.diff": ask({ ...folder }, v.object({ patch: v.string(), files: v.array(FileContentsSchema) })),
} as const satisfies Record<string, MethodDefinition>;

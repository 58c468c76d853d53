/** What cueloop records of a work tree and of its agents' turns. Times are in milliseconds since the epoch. */
import * as v from "valibot";

/** One state of a file. `id` is the git blob id of its exact bytes on disk, or of the target if it is a link. */
const FileVersionSchema = v.object({
  id: v.string(),
  mode: v.picklist(["100644", "100755", "120000"]),
  /** Present only when the permissions are neither 644 nor 755. */
  permissions: v.optional(v.number()),
});
export type FileVersion = v.InferOutput<typeof FileVersionSchema>;

/** A side is absent when there is no such file. `path` counts from the root of the work tree. */
export const FileChangeSchema = v.object({
  path: v.string(),
  before: v.optional(FileVersionSchema),
  after: v.optional(FileVersionSchema),
});
export type FileChange = v.InferOutput<typeof FileChangeSchema>;

/** How a work tree differs from its last snapshot. */
export const SnapshotSchema = v.object({
  /** The commit of HEAD. */
  head: v.optional(v.string()),
  /** `changedAt` is the file's ctime. For a deleted file, it is that of the nearest folder that remains. */
  changes: v.array(
    v.object({
      ...FileChangeSchema.entries,
      changedAt: v.number(),
      /** The file is new to the snapshots but not to the disk, as when git ignored it until now. */
      existedUnseen: v.optional(v.boolean()),
    }),
  ),
  /** What checkouts, pulls, merges and rebases brought in, oldest first. `files` are the versions in the commits. */
  gitOperations: v.array(v.object({ name: v.string(), files: v.array(FileChangeSchema) })),
  /** The files that changed and are not recorded. */
  leftOut: v.array(
    v.object({
      path: v.string(),
      reason: v.picklist(["too-large", "unreadable", "repository", "pruned"]),
      changedAt: v.number(),
    }),
  ),
});
export type Snapshot = v.InferOutput<typeof SnapshotSchema>;

const beforeSha256 = v.optional(v.string());

/** One tool call that may have written files. */
const AgentActionSchema = v.object({
  startedAt: v.number(),
  /** Absent while the call is running, and when it was left in the background. */
  endedAt: v.optional(v.number()),
  /** Absolute paths, where a folder stands for all that is in it. Absent when the call may have written anything. */
  paths: v.optional(v.array(v.string())),
  /** What an edit tool did to the one path, where the agent's record says so exactly. */
  edit: v.optional(
    v.union([
      v.object({
        replacements: v.array(
          v.object({ oldText: v.string(), newText: v.string(), all: v.optional(v.boolean()) }),
        ),
        beforeSha256,
      }),
      v.object({ content: v.string(), beforeSha256 }),
    ]),
  ),
});
export type AgentAction = v.InferOutput<typeof AgentActionSchema>;

/** A turn as the agent's own record gives it. */
export const RecordedTurnSchema = v.object({
  startedAt: v.number(),
  lastActiveAt: v.number(),
  /** True when the record says that the turn has ended. Some kinds of record never do. */
  isOver: v.optional(v.boolean()),
  prompt: v.string(),
  actions: v.array(AgentActionSchema),
});
export type RecordedTurn = v.InferOutput<typeof RecordedTurnSchema>;

const paths = v.array(v.string());

/** Something that the reader of an agent's changes has to be told. */
const ChangesNoticeSchema = v.variant("type", [
  /** The diff is of the whole work tree, because the agent's own changes are not known. */
  v.object({ type: v.literal("whole-tree"), reason: v.picklist(["seen-late", "snapshots-off", "expired"]) }),
  /** A git operation changed these files, and those changes are not shown. */
  v.object({ type: v.literal("brought-in"), operation: v.string(), paths }),
  /** These files are shown as the agent left them, because somebody has changed the same lines since. */
  v.object({ type: v.literal("changed-since"), paths }),
  /** These files changed, and no snapshot holds them. */
  v.object({ type: v.literal("left-out"), paths }),
  /** What has become of a jj change, such as a conflict or a squash, in a word or two and in whole sentences. */
  v.object({ type: v.literal("jj"), label: v.string(), text: v.string() }),
]);
export type ChangesNotice = v.InferOutput<typeof ChangesNoticeSchema>;

export const ChangesAboutSchema = v.object({
  /** The files with a change that may be somebody else's. */
  shared: paths,
  /** The numbers of the turns that the changes come from. */
  turns: v.array(v.number()),
  notices: v.array(ChangesNoticeSchema),
});
export type ChangesAbout = v.InferOutput<typeof ChangesAboutSchema>;

/** A turn as a caller names it. */
export const WantedTurnSchema = v.union(
  [v.pipe(v.number(), v.integer(), v.minValue(1)), v.literal("last")],
  "Expected the number of a turn, from 1, or last",
);

/** One turn of an agent, as `cueloop agents turns` gives it. Its times are ISO 8601. */
export const AgentTurnSchema = v.object({
  n: v.number(),
  /** Empty when neither the agent's record nor cueloop's own typing tells. */
  prompt: v.string(),
  startedAt: v.string(),
  endedAt: v.nullable(v.string()),
  files: v.array(v.object({ path: v.string(), added: v.number(), removed: v.number(), shared: v.boolean() })),
  /** The files that the turn may have changed and that no snapshot holds. */
  leftOut: v.array(v.string()),
  /** True when the turn began before the snapshots that are kept, so that `files` may lack some of its work. */
  beforeSnapshots: v.boolean(),
  /** True while the turn's changes are taken back by `cueloop undo`. */
  undone: v.boolean(),
});
export type AgentTurn = v.InferOutput<typeof AgentTurnSchema>;

/** What is under review, where it lives, and where it came from. */
import * as v from "valibot";

export const ARTIFACT_TYPES = ["plan", "diff", "prototype", "reply"] as const;

const optionalString = v.optional(v.string());

export const WorkspaceSchema = v.object({
  repoRoot: v.string(),
  branch: v.string(),
  rootCommit: optionalString,
  remote: optionalString,
});
export type Workspace = v.InferOutput<typeof WorkspaceSchema>;

export const ArtifactTypeSchema = v.picklist(ARTIFACT_TYPES);
export type ArtifactType = v.InferOutput<typeof ArtifactTypeSchema>;

export const ArtifactMetaSchema = v.object({
  workflow: optionalString,
  cwd: optionalString,
  agent: optionalString,
  agentSessionId: optionalString,
  planPath: optionalString,
  prototypePath: optionalString,
  pr: optionalString,
  herdrPane: optionalString,
  title: optionalString,
  workbench: v.optional(v.boolean()),
  snapshot: v.optional(v.boolean()),
});
export type ArtifactMeta = v.InferOutput<typeof ArtifactMetaSchema>;

export const FileContentsSchema = v.object({
  path: v.string(),
  oldContents: v.string(),
  newContents: v.string(),
  status: v.picklist(["added", "modified", "deleted"]),
  /** Its name before a rename. A whole Thread's `files` leaves these out; `session.content` gives them. */
  oldPath: optionalString,
});
export type FileContents = v.InferOutput<typeof FileContentsSchema>;

/** A file of a diff as it was before, under the name that it has after. Empty for one that was added or deleted. */
export const OldFileSchema = v.object({ path: v.string(), contents: v.string() });
export type OldFile = v.InferOutput<typeof OldFileSchema>;

export const ArtifactSchema = v.object({
  type: ArtifactTypeSchema,
  content: v.string(),
  meta: v.optional(ArtifactMetaSchema, () => ({})),
  files: v.optional(v.array(FileContentsSchema)),
});
/** An Artifact on its way in. `oldFiles` stand for `files` at half the size, since the new sides follow from the patch. */
export const SubmittedArtifactSchema = v.object({
  ...ArtifactSchema.entries,
  oldFiles: v.optional(v.array(OldFileSchema)),
});
export type SubmittedArtifact = v.InferOutput<typeof SubmittedArtifactSchema>;
export type Artifact = v.InferOutput<typeof ArtifactSchema>;

/** The arguments of `cueloop diff`, in a form that means the same from any folder of the work tree. */
export const DiffSpecSchema = v.object({
  /** `REV`, `A..B` or `A...B`. Absent means `HEAD`, or the default branch when `base` is set. */
  revision: optionalString,
  /** Compare the index, not the work tree. */
  staged: v.boolean(),
  /** Compare against the merge base of `HEAD` and `revision`. */
  base: v.boolean(),
  /** Pathspecs, relative to the root of the work tree. */
  paths: v.array(v.string()),
});
export type DiffSpec = v.InferOutput<typeof DiffSpecSchema>;

/** Where an Artifact came from. Opening the same Source again continues its Thread. */
export const SourceSchema = v.variant("kind", [
  v.object({
    kind: v.literal("git"),
    repoRoot: v.string(),
    spec: DiffSpecSchema,
    /** The commit that it was compared with when it was last opened. */
    from: optionalString,
    /** Tells this work tree from one that is later made at the same path. */
    workTreeId: optionalString,
  }),
  v.object({ kind: v.literal("file"), path: v.string() }),
  v.object({ kind: v.literal("pr"), url: v.string() }),
  v.object({ kind: v.literal("stdin") }),
]);
export type Source = v.InferOutput<typeof SourceSchema>;

/** A file that a diff names without showing its changes. The stored patch says the same. */
export const SourceWarningSchema = v.object({
  path: v.string(),
  reason: v.picklist([
    "too-large",
    "slow-filter",
    "unreadable",
    "no-commit",
    "not-checked-out",
    "not-in-patch",
  ]),
  /** Rounded, as in `40 MiB`. */
  size: optionalString,
});
export type SourceWarning = v.InferOutput<typeof SourceWarningSchema>;

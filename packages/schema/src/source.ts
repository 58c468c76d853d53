/** The kinds of Source, as data. The wire, the store and the feedback all follow from this table. */
import * as v from "valibot";
import { ArtifactTypeSchema } from "./artifact.ts";
import { ChangesAboutSchema, WantedTurnSchema } from "./changes.ts";

const optionalString = v.optional(v.string());
const flag = v.optional(v.boolean(), false);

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

/**
 * What an agent does to make the next round: `editing` the work tree, `pushing` its changes, `saving` the file at the
 * Source's `path`, or `resubmitting` a text that cueloop cannot read again.
 */
type RevisedBy = "editing" | "pushing" | "saving" | "resubmitting";

/** `request` has the fields that a caller sends, and `stored` has those that a Thread keeps. */
function row<Kind extends string, Request extends v.ObjectEntries, Stored extends v.ObjectEntries>(
  name: Kind,
  { request, stored, revisedBy }: { request: Request; stored: Stored; revisedBy: RevisedBy },
) {
  const kind = v.literal(name);
  return { name, request: v.object({ kind, ...request }), stored: v.object({ kind, ...stored }), revisedBy };
}

/** The kinds of version 0.1.0, whose clients refuse a reply with any other in `source`. */
const FIRST_SHAPES = [
  row("git", {
    request: {
      revision: optionalString,
      staged: flag,
      base: flag,
      paths: v.optional(v.array(v.string()), () => []),
    },
    stored: {
      repoRoot: v.string(),
      spec: DiffSpecSchema,
      /** The commit that it was compared with when it was last opened. */
      from: optionalString,
      /** Tells this work tree from one that is later made at the same path. */
      workTreeId: optionalString,
    },
    revisedBy: "editing",
  }),
  row("file", {
    request: { type: ArtifactTypeSchema, path: v.string(), name: optionalString },
    stored: { path: v.string() },
    revisedBy: "saving",
  }),
  row("pr", { request: { name: v.string() }, stored: { url: v.string() }, revisedBy: "pushing" }),
  row("stdin", {
    request: {
      type: ArtifactTypeSchema,
      content: v.string(),
      // Text is checked, and a patch is tidied. `base64` is a file's bytes. `verbatim` is stored as it is.
      encoding: v.optional(v.picklist(["text", "base64", "verbatim"]), "text"),
      name: optionalString,
    },
    stored: {},
    revisedBy: "resubmitting",
  }),
];

const SOURCE_SHAPES = [
  ...FIRST_SHAPES,
  row("agent", {
    request: {
      /** An agent's id, a Pane's id, a name that fits one agent, or `self`. */
      agent: v.pipe(v.string(), v.nonEmpty("Expected an agent's id or name")),
      turn: v.optional(WantedTurnSchema),
      tmuxSocket: optionalString,
    },
    stored: {
      repoRoot: v.string(),
      agentId: v.string(),
      turn: v.optional(v.number()),
      /** The last step of the work tree's timeline that an approval of this diff covers. */
      upTo: v.number(),
      about: ChangesAboutSchema,
    },
    revisedBy: "editing",
  }),
  row("jj", {
    request: { revset: v.optional(v.string(), "@"), paths: v.optional(v.array(v.string()), () => []) },
    stored: {
      repoRoot: v.string(),
      revset: v.string(),
      paths: v.array(v.string()),
      /** The change that is followed. Without one, the revset is evaluated for each capture. */
      changeId: optionalString,
      /** Which of a divergent change's commits was asked for. */
      commitId: optionalString,
      /** While the diff ends in the working copy: that commit's parent, and the diff's base. jj's root commit is "". */
      onDisk: v.optional(v.object({ head: v.string(), base: v.string() })),
      /** True when the change was the newest work, so that what an agent then adds on top of it answers the review. */
      isNewest: v.boolean(),
      about: ChangesAboutSchema,
    },
    revisedBy: "editing",
  }),
];

/** A Source as its caller names it. Paths count from the request's `cwd`. `name` is what an error calls the text. */
export const SourceRequestSchema = v.variant(
  "kind",
  SOURCE_SHAPES.map(({ request }) => request),
);
export type SourceRequest = v.InferOutput<typeof SourceRequestSchema>;

/** Where an Artifact came from. Opening the same Source again continues its Thread. */
export const SourceSchema = v.variant(
  "kind",
  SOURCE_SHAPES.map(({ stored }) => stored),
);
export type Source = v.InferOutput<typeof SourceSchema>;

export const FirstSourceSchema = v.variant(
  "kind",
  FIRST_SHAPES.map(({ stored }) => stored),
);

/** Returns the Source under the field that a Thread's discussion view gives it in. */
export function sourceFields(source: Source | undefined) {
  if (v.is(FirstSourceSchema, source)) return { source };
  if (source?.kind !== "jj" || source.revset !== "@") return { newerSource: source };
  // Version 0.1.0 took a colocated working copy for git's work tree, and scripts may read that field.
  const spec = { staged: false, base: false, paths: source.paths };
  return { source: { kind: "git" as const, repoRoot: source.repoRoot, spec }, newerSource: source };
}

/** A Thread that an adapter created has no Source, so its text has to be submitted again. */
export function howRevised(source: Source | undefined): RevisedBy {
  return SOURCE_SHAPES.find(({ name }) => name === source?.kind)?.revisedBy ?? "resubmitting";
}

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

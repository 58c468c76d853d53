/** A diff from git: the work tree, the index, or a range of commits. */
import fs from "node:fs";
import path from "node:path";
import { captureDiff, readWorkspace, watchWorkTree } from "@cueloop/git";
import {
  type CaptureOptions,
  locateInRepository,
  readFilterCommands,
  readFromRepository,
  readTreeState,
} from "@cueloop/git/internal";
import * as review from "@cueloop/review/internal";
import { CueloopError, type DiffSpec, type Source, type Workspace } from "@cueloop/schema";
import { lostInputs } from "../environment.ts";
import { nothingToReview } from "../given-text.ts";
import type { Capture, CaptureContext, SourceKind, ThreadContext } from "../source-kind.ts";

type GitSource = Extract<Source, { kind: "git" }>;

export function workTreeSource(repoRoot: string): GitSource {
  return { kind: "git", repoRoot, spec: { staged: false, base: false, paths: [] } };
}

export const gitSource: SourceKind<"git"> = {
  async open({ revision, staged, base, paths }, context) {
    const { repoRoot, spec, repository } = await locateInRepository(
      context.cwd,
      { revision, staged, base, paths },
      context,
    );
    const title = describeSpec(spec).replace(/^the (.)/, (_, first: string) => first.toUpperCase());
    const { showFirstFiles } = context;
    const onFirstFiles =
      showFirstFiles &&
      ((content: string) => showFirstFiles({ kind: "git", repoRoot, spec }, { repoRoot, title, content }));
    const { hasCommit, baseId, ...captured } = await takeDiff(repoRoot, spec, context, {
      onFirstFiles,
      repository,
    });
    if (captured.content === "") throw noDifference(spec, hasCommit);
    const source: Source = {
      kind: "git",
      repoRoot,
      spec,
      from: baseId,
      workTreeId: workTreeIdOf(repoRoot, context),
    };
    return { ...captured, source, type: "diff", meta: { title } };
  },

  key({ repoRoot, spec }) {
    const { revision = spec.base ? "" : "HEAD", staged, base, paths } = spec;
    return [repoRoot, revision, staged, base, paths.toSorted()];
  },

  capture,

  async reopen(source, opening, context) {
    const { record } = context;
    const own = record.source;
    if (own?.kind !== "git") return opening;
    const isRemade = own.workTreeId !== undefined && own.workTreeId !== workTreeIdOf(own.repoRoot, context);
    if (isRemade && isOtherWork(record.workspace, opening.workspace)) return undefined;
    if (own.from === source.from || !keepsBase(record, own, opening.workspace)) return opening;
    // When the Thread's own base is gone, the caller's diff is the best that there is.
    const pinned = await takeDiff(own.repoRoot, pinnedSpec(own), context).catch(() => undefined);
    if (!pinned?.content) return opening;
    const { content, oldFiles } = pinned;
    const artifact = { ...opening.artifact, content, oldFiles, files: undefined };
    return { ...opening, source: { ...source, from: own.from }, artifact };
  },

  async readImage(source, { id }, { path: newPath, oldPath = newPath, text }, context) {
    if (id !== undefined) return undefined;
    // A file that has only moved is the same as in the base, provided that the base still gives this diff.
    const paths = [oldPath, newPath].map((name) => `:(literal)${name}`);
    const { content, baseId } = await takeDiff(source.repoRoot, { ...pinnedSpec(source), paths }, context);
    const repository = { cwd: source.repoRoot, env: context.env, signal: context.signal };
    return content === text ? readFromRepository(repository, `${baseId}:${oldPath}`) : undefined;
  },

  async isInWorkTree(source, context) {
    if ((await capture(source, context)).content !== context.currentContent()) return false;
    const { repoRoot } = source;
    const spec = pinnedSpec(source);
    const range = rangeOf(spec);
    if (range) return (await readTreeState(repoRoot, range.right || "HEAD", context)).files.size === 0;
    if (!spec.staged) return true;
    const whole = (staged: boolean) => takeDiff(repoRoot, { staged, base: false, paths: [] }, context);
    return (await whole(true)).content === (await whole(false)).content;
  },

  live: {
    watch(source, env, onChange) {
      const spec = pinnedSpec(source);
      const range = rangeOf(spec);
      if (range && COMMIT_ID.test(range.left) && COMMIT_ID.test(range.right)) return undefined;
      const readsFiles = !range && !spec.staged;
      return watchWorkTree(
        source.repoRoot,
        (change) => {
          if (change === "files") onChange("edit");
          // Without a pinned base, committing would take the work tree's diff from under its reader.
          else if (!readsFiles || source.from !== undefined) onChange("check");
        },
        { env, gitOnly: !readsFiles },
      );
    },

    async refresh(source, cause, context) {
      const captured = await capture(source, context);
      return cause !== "check" || replacesText(source, context.record, captured.content)
        ? captured
        : undefined;
    },

    currentForMs: () => 0,
  },
};

async function takeDiff(
  repoRoot: string,
  spec: DiffSpec,
  { env, signal }: CaptureContext,
  options: CaptureOptions = {},
) {
  const { patch, oldFiles, from, baseId } = await captureDiff(repoRoot, spec, { ...options, env, signal });
  return { content: patch, oldFiles, baseId, hasCommit: from !== undefined };
}

/** Throws rather than give a Thread the diff of another work tree, or one taken with other settings. */
async function capture(source: GitSource, context: ThreadContext): Promise<Capture> {
  const { repoRoot } = source;
  const { content, oldFiles } = await takeDiff(repoRoot, pinnedSpec(source), context);
  const workTreeId = source.workTreeId && workTreeIdOf(repoRoot, context);
  const isRemade = workTreeId !== source.workTreeId;
  if (isRemade && isOtherWork(context.record.workspace, await readWorkspace(repoRoot, context))) {
    throw new CueloopError("source_gone", `The work tree at ${repoRoot} has been replaced by another.`, {
      hint: "To review the new one, run cueloop diff there.",
    });
  }
  const lost = await findLostInputs(repoRoot, context);
  if (lost.length > 0 && content !== context.currentContent()) {
    throw new CueloopError(
      "source_gone",
      `The diff depends on ${lost.join(", ")}, which cueloop no longer has.`,
      {
        hint: "Run the command that opened it again.",
      },
    );
  }
  return { content, oldFiles, source: isRemade ? { ...source, workTreeId } : undefined };
}

/** Names the parts of the opener's environment that are gone, including variables that a filter's command uses. */
async function findLostInputs(repoRoot: string, context: ThreadContext): Promise<string[]> {
  const { record, env, isRestored } = context;
  const commands = isRestored ? await readFilterCommands(repoRoot, context) : "";
  const used = Array.from(commands.matchAll(/\$\{?([A-Z_][A-Z\d_]*)/g), ([, name = ""]) => name);
  const unset = used.filter((name) => name !== "PWD" && env?.[name] === undefined);
  return [...lostInputs(record.environment, isRestored), ...new Set(unset)];
}

/** Whether a capture that no edit prompted should take the place of the Thread's text. */
function replacesText(source: GitSource, record: review.ThreadRecord, content: string): boolean {
  // A diff whose base can move is empty once its work is committed or merged, and that work is still under review.
  if (content === "") return source.from !== undefined && !source.spec.base && !rangeOf(source.spec);
  const { filesId, submittedAt } = review.currentRevision(record);
  const isOurCapture = filesId !== undefined && review.hasKnownSource(record);
  if (isOurCapture || source.spec.staged || rangeOf(source.spec)) return true;
  // Text that an adapter or a person handed in is not ours byte for byte, so only a later edit replaces it.
  const submittedMs = Date.parse(submittedAt);
  return review.parsePatch(content).some((file) => {
    const name = path.join(source.repoRoot, file.path);
    // Deleting a file changes the time of its folder.
    const stats = fs.lstatSync(file.status === "deleted" ? path.dirname(name) : name, {
      throwIfNoEntry: false,
    });
    return stats !== undefined && stats.ctimeMs > submittedMs + 1;
  });
}

/** An object id, whole or abbreviated, or one of its ancestors. */
const COMMIT_ID = /^[\da-f]{7,64}(?:[~^]\d*)*$/;

function rangeOf({ revision = "" }: DiffSpec) {
  // A name that starts with `:/` or holds `^{/` searches commit messages, and its dots make no range.
  const [, left = "", dots, right = ""] = /^(?!:\/|.*\^\{\/)(.*?)(\.{2,3})(.*)$/s.exec(revision) ?? [];
  return dots === undefined ? undefined : { left, dots, right };
}

/**
 * A review keeps the base that it began with, so that a commit does not take files from under their reviewer.
 * A merge base is left to move, since only a rebase or a merge moves it, and then it should.
 */
function pinnedSpec({ spec, from }: GitSource): DiffSpec {
  const range = rangeOf(spec);
  if (from === undefined || spec.base || range?.dots === "...") return spec;
  return { ...spec, revision: range ? `${from}..${range.right}` : from };
}

/** A review takes the new base if nobody has worked on it or is waiting for it, or if its branch has been left. */
function keepsBase(record: review.ThreadRecord, source: GitSource, workspace: Workspace): boolean {
  const { annotations, curation, messages, bindings, submitter } = record;
  if (pinnedSpec(source) === source.spec || workspace.branch !== record.workspace.branch) return false;
  if (review.currentMessage(record)?.outcome === "approved") return false;
  return annotations.length + messages.length + bindings.length > 0 || (curation ?? submitter) !== undefined;
}

/** Differs once a work tree has been removed and another has been made at its path. */
export function workTreeIdOf(repoRoot: string, { env }: CaptureContext): string | undefined {
  const stats = fs.statSync(env?.GIT_DIR || path.join(repoRoot, ".git"), { throwIfNoEntry: false });
  return stats && `${stats.ino}-${stats.birthtimeMs}`;
}

/** A work tree that is made again for the same branch of the same repository still holds the same work. */
function isOtherWork(before: Workspace, now: Workspace): boolean {
  return (
    now.branch !== before.branch ||
    now.branch === "detached" ||
    now.rootCommit !== (before.rootCommit ?? now.rootCommit)
  );
}

function describeSpec({ revision, staged, base, paths }: DiffSpec): string {
  const side = staged ? "the staged changes" : "the work tree";
  const against = base
    ? ` since it left ${revision ?? "the default branch"}`
    : revision
      ? ` against ${revision}`
      : "";
  const compared = revision?.includes("..") ? revision : side + against;
  return paths.length > 0 ? `${compared} (${paths.join(", ")})` : compared;
}

function noDifference(spec: DiffSpec, hasCommit: boolean): CueloopError {
  let hint = hasCommit ? "To review the last commit, run: git show | cueloop diff -" : "Add a file first.";
  if (spec.staged) hint = "Stage something first, or leave out --staged.";
  if (spec.paths.length > 0) hint = "Check the paths, which count from this folder.";
  return nothingToReview(`there is no difference in ${describeSpec(spec)}`, hint);
}

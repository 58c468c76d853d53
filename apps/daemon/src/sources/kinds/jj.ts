/** A diff in a Jujutsu workspace: one change, which is followed through its rewrites, or the commits of a revset. */
import { isDeepStrictEqual } from "node:util";
import { watchWorkTree } from "@cueloop/git";
import * as jj from "@cueloop/git/internal";
import { endsInApproval } from "@cueloop/review/internal";
import { CueloopError, printableLine, type Source } from "@cueloop/schema";
import type { ChangesAbout, ChangesNotice } from "@cueloop/schema/internal";
import { nothingToReview } from "../given-text.ts";
import type { Capture, CaptureContext, FirstCapture, SourceKind, ThreadContext } from "../source-kind.ts";
import { gitSource, workTreeIdOf } from "./git.ts";

type JjSource = Extract<Source, { kind: "jj" }>;

/** Without a remote, jj's `trunk()` is the root commit. */
export const DEFAULT_BRANCH =
  "coalesce(trunk() ~ root(), present(main), present(master), present(trunk), root())";
/** A revset with one of these operators stands for a range, even while it has only one commit. */
const RANGE_OPERATOR = /\.\.|::/;

export const jjSource: SourceKind<"jj"> = {
  open: ({ revset, paths }, context) =>
    jj.withJjView(context.cwd, context, (view) => openRevset(view, revset, paths, context)),

  key: ({ repoRoot, commitId, changeId, revset, paths }) => [
    "jj",
    repoRoot,
    commitId ?? changeId ?? revset,
    paths,
  ],

  capture,

  /** A review that has come to hold the work on top of its change keeps that work. */
  async reopen(source, opening, context) {
    const own = context.record.source;
    if (own?.kind !== "jj" || !takesLaterWork(own, context) || endsInApproval(context.record)) return opening;
    const reopened = { ...source, isNewest: true };
    const { content, oldFiles, source: next = reopened } = await capture(reopened, context);
    return { ...opening, source: next, artifact: { ...opening.artifact, content, oldFiles } };
  },

  async readImage(source, { id }, { path: newPath, oldPath = newPath, text }, context) {
    if (id !== undefined) return undefined;
    // A file that has only moved is the same as in the base, provided that the base still gives this diff.
    const paths = [oldPath, newPath].map((name) => `:(literal)${name}`);
    return jj.withJjView(source.repoRoot, context, async (view) => {
      const { commits } = await findCommits(view, source, context);
      const { patch, baseId } = await jj.captureCommits(view, commits, paths);
      const repository = { cwd: source.repoRoot, env: context.env, signal: context.signal };
      return patch === text ? jj.readFromRepository(repository, `${baseId}:${oldPath}`) : undefined;
    });
  },

  async isInWorkTree(source, context) {
    const { content, source: now = source } = await capture(source, context);
    if (content !== context.currentContent()) return false;
    if (now.kind !== "jj") return true;
    const { commits } = await jj.withJjView(now.repoRoot, context, (view) => findCommits(view, now, context));
    const [head] = commits;
    return head?.isWorkingCopy || (await jj.readTreeState(now.repoRoot, head?.id, context)).files.size === 0;
  },

  live: {
    // Any change can become the working copy, so the files are always watched.
    watch: ({ repoRoot }, env, onChange) =>
      watchWorkTree(repoRoot, (change) => onChange(change === "files" ? "edit" : "check"), { env }),
    refresh: (source, _, context) => capture(source, context),
    currentForMs: () => 0,
  },
};

async function openRevset(
  view: jj.JjView,
  revset: string,
  typedPaths: string[],
  { cwd, showFirstFiles }: CaptureContext,
): Promise<FirstCapture> {
  const repoRoot = view.workspace.root;
  const paths = jj.rootPathspecs(repoRoot, cwd, typedPaths);
  const commits = await jj.selectRevset(view, revset, cwd);
  const [head] = commits;
  const isOneChange = commits.length === 1 && !head.isHidden && !RANGE_OPERATOR.test(revset);
  const source: JjSource = {
    kind: "jj",
    repoRoot,
    revset,
    paths,
    ...(isOneChange && { changeId: head.changeId, ...onDiskField(commits) }),
    ...(isOneChange && head.isDivergent && !head.isWorkingCopy && { commitId: head.id }),
    isNewest: isOneChange && (head.isWorkingCopy || (await jj.hasEmptyWorkingCopyOnTop(view, head))),
    about: aboutCommits(commits),
  };
  const within = paths.length > 0 ? ` (${paths.join(", ")})` : "";
  const range = printableLine(revset.replace(`(${DEFAULT_BRANCH})`, "trunk()"));
  const change = jj.shortId(head.changeId);
  const title = (isOneChange ? printableLine(head.subject) || `Change ${change}` : range) + within;
  const onFirstFiles =
    showFirstFiles && ((content: string) => showFirstFiles(source, { repoRoot, title, content }));
  const { patch, oldFiles } = await jj.captureCommits(view, commits, paths, { onFirstFiles });
  if (patch === "") {
    const name = isOneChange ? `change ${change}` : range;
    throw nothingToReview(`there is no difference in ${name}${within}`, emptyHint(head, paths));
  }
  return { source, type: "diff", meta: { title }, content: patch, oldFiles };
}

function emptyHint({ hasConflicts, isWorkingCopy }: jj.JjCommit, paths: string[]): string {
  if (paths.length > 0) return "Check the paths, which count from this folder.";
  if (hasConflicts)
    return "It has conflicts, which jj resolve --list names. Resolving them makes a difference.";
  return isWorkingCopy
    ? "To review the change before it, run: cueloop diff @-"
    : "`jj log` lists the changes.";
}

function onDiskField(commits: jj.JjCommit[]): Pick<JjSource, "onDisk"> {
  const parentOf = (commit: jj.JjCommit | undefined) => jj.gitCommitOf(commit?.parents[0]) ?? "";
  return commits[0]?.isWorkingCopy
    ? { onDisk: { head: parentOf(commits[0]), base: parentOf(commits.at(-1)) } }
    : {};
}

/** An agent that has run `jj commit` or `jj new` answers the feedback in a later change. */
const takesLaterWork = ({ isNewest }: JjSource, { record }: ThreadContext) =>
  isNewest && record.messages.length > 0;

function capture(source: JjSource, context: ThreadContext): Promise<Capture> {
  return jj.withJjView(source.repoRoot, context, async (view) => {
    if (view.workspace.root !== source.repoRoot) {
      throw new CueloopError("source_gone", `The jj workspace at ${source.repoRoot} has been removed.`, {
        hint: "Open the change again from another workspace.",
      });
    }
    const inGit = await continueInGit(view, source, context);
    if (inGit) return inGit;
    const { onDisk: _, ...kept } = source;
    const { commits, fields } = await findCommits(view, source, context);
    const { patch, oldFiles } = await jj.captureCommits(view, commits, source.paths);
    const next = { ...kept, ...fields };
    return { content: patch, oldFiles, source: isDeepStrictEqual(next, source) ? undefined : next };
  });
}

async function findCommits(view: jj.JjView, source: JjSource, context: ThreadContext) {
  const { changeId, commitId, revset, repoRoot } = source;
  if (changeId === undefined) {
    const commits = await jj.selectRevset(view, revset, repoRoot);
    return { commits, fields: { about: aboutCommits(commits) } };
  }
  const commit = await jj.followChange(view, changeId, commitId);
  const later = takesLaterWork(source, context) ? await jj.commitsOnTop(view, commit) : [];
  const commits = [...later, commit];
  const name = jj.shortId(commit.changeId);
  const events: ChangesNotice[] = [];
  if (commit.changeId !== changeId)
    events.push(
      notice("squashed", `Change ${jj.shortId(changeId)} was squashed into ${name}, which is shown whole.`),
    );
  if (later.length > 0)
    events.push(
      notice(
        "with later work",
        `This shows change ${name} and the work on top of it, up to the working copy.`,
      ),
    );
  return { commits, fields: { about: aboutCommits(commits, events), ...onDiskField(commits) } };
}

/** `git commit` takes the work out of its jj change. The review then goes on as one of git's work tree, from its base. */
async function continueInGit(view: jj.JjView, source: JjSource, context: ThreadContext) {
  const { repoRoot, paths } = source;
  const sinceMs = Date.parse(context.record.createdAt);
  if (!source.onDisk || !(await jj.wasCommittedByGit(view, source.onDisk.head, sinceMs))) return undefined;
  const from = source.onDisk.base || (await jj.emptyTreeOf(view));
  const spec = { staged: false, base: false, paths };
  const inGit = { kind: "git", repoRoot, spec, from, workTreeId: workTreeIdOf(repoRoot, context) } as const;
  const captured = await gitSource.capture?.(inGit, context);
  return captured && { ...captured, source: inGit };
}

const notice = (label: string, text: string): ChangesNotice => ({ type: "jj", label, text });

/** The first of `commits` is their head. */
function aboutCommits(commits: jj.JjCommit[], events: ChangesNotice[] = []): ChangesAbout {
  const notices = [...events];
  for (const [index, { id, changeId, hasConflicts, isDivergent }] of commits.entries()) {
    const name = `Change ${jj.shortId(changeId)}`;
    if (index === 0 && hasConflicts)
      notices.push(
        notice("conflict", `${name} had conflicts when jj last looked. Files show jj's conflict markers.`),
      );
    if (isDivergent)
      notices.push(notice("divergent", `${name} is divergent. This shows its commit ${jj.shortId(id)}.`));
  }
  return { shared: [], turns: [], notices };
}

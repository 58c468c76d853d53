/** The methods that read a work tree: `repo.*`, their twins that go by a Thread, and the workbench. */
import * as review from "@cueloop/review/internal";
import type { FileContents, OldFile } from "@cueloop/schema";
import type { Handlers } from "../handler.ts";
import type { LiveDiffs } from "./live-diffs.ts";
import type { ThreadService } from "./thread-service.ts";

type Own = Handlers<"repo"> &
  Pick<
    Handlers,
    "session.projectFiles" | "session.fileContents" | "session.workbench" | "session.refreshDiff"
  >;

const WORK_TREE = { staged: false, base: false, paths: [] };
const loadGit = () => import("@cueloop/git");

/** Empty outside a repository. */
async function workTreeDiff(cwd: string): Promise<{ repoRoot?: string; patch: string; oldFiles: OldFile[] }> {
  const git = await loadGit();
  const repoRoot = await git.findRoot(cwd);
  return repoRoot === undefined
    ? { patch: "", oldFiles: [] }
    : { repoRoot, ...(await git.captureDiff(repoRoot, WORK_TREE)) };
}

export function repoHandlers(threads: ThreadService, liveDiffs: LiveDiffs): Own {
  const files = async (cwd: string) => (await loadGit()).listFiles(cwd);
  const contents = async (cwd: string, path: string) =>
    (await (await loadGit()).readRepoFile(cwd, path)) ?? null;

  return {
    "repo.files": ({ cwd }) => files(cwd),
    "repo.fileContents": ({ cwd, path }) => contents(cwd, path),
    "session.projectFiles": ({ id }) => files(threads.get(id).workspace.repoRoot),
    "session.fileContents": ({ id, path }) => contents(threads.get(id).workspace.repoRoot, path),

    async "repo.diff"({ cwd }) {
      const { patch, oldFiles } = await workTreeDiff(cwd);
      const whole = review.wholeFiles(review.parsePatch(patch), oldFiles);
      return { patch, files: whole.filter(({ oldPath }) => oldPath === undefined) };
    },

    async "repo.changes"({ cwd }) {
      const changes = new Map<string, FileContents["status"]>();
      for (const { path, oldPath, status } of review.parsePatch((await workTreeDiff(cwd)).patch)) {
        if (status === "renamed" && oldPath !== undefined) changes.set(oldPath, "deleted");
        // A file that became a link is both deleted and added.
        changes.set(
          path,
          changes.has(path) ? "modified" : status === "renamed" || status === "copied" ? "added" : status,
        );
      }
      return [...changes].map(([path, status]) => ({ path, status }));
    },

    "session.refreshDiff": async ({ id }) => ({ changed: await liveDiffs.refresh(id) }),

    async "session.workbench"({ cwd, view }, call) {
      const [workspace, { repoRoot, patch, oldFiles }] = await Promise.all([
        loadGit().then((git) => git.readWorkspace(cwd)),
        workTreeDiff(cwd),
      ]);
      // Looked for only now, with nothing to wait for in between, so that calls at one time share a Thread.
      return threads.changeAndPresent(call, view, (context) => {
        const open = threads.store.catalog
          .rows("pending diff")
          .find(
            ({ summary }) =>
              summary.artifact.meta.workbench === true && summary.workspace.repoRoot === workspace.repoRoot,
          );
        const artifact = {
          type: "diff",
          content: patch,
          oldFiles,
          meta: { cwd, title: "Workbench", workbench: true },
        } as const;
        if (open) return review.refreshDiff(threads.get(open.summary.id), artifact, context);
        const source =
          repoRoot === undefined ? undefined : ({ kind: "git", repoRoot, spec: WORK_TREE } as const);
        return review.createThread({ workspace, artifact, source }, context);
      });
    },
  };
}

/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { abandonCaptures } from "./run/at-exit.ts";
export { readFilterCommands } from "./diff/filters.ts";
export { Snapshots } from "./snapshots/snapshots.ts";
export { readCheckedOutBlob } from "./work-tree/checked-out-blob.ts";
export { diskUsage } from "./snapshots/disk.ts";
export { type FileSide, findImage, followLfsPointer, readFromRepository } from "./blobs/find-image.ts";
export { readPullRequestFile } from "./github/pull-request.ts";
export { withoutRepository } from "./run/environment.ts";
export { pathsChangedBetween, readTreeState, type TreeState } from "./work-tree/tree-state.ts";
export { postVerdict } from "./github/post-review.ts";
export { RateLimits } from "./github/rate-limit.ts";
export { reviewAsMarkdown } from "./github/review-text.ts";
export type { CaptureOptions } from "./diff/capture-diff.ts";
export { locateInRepository } from "./diff/locate-diff.ts";
export { rootPathspecs } from "./diff/pathspecs.ts";
export { captureCommits, emptyTreeOf } from "./jj/capture-commits.ts";
export { gitCommitOf, type JjCommit, shortId } from "./jj/commits.ts";
export type { JjView } from "./jj/run-jj.ts";
export {
  commitsOnTop,
  followChange,
  hasEmptyWorkingCopyOnTop,
  selectRevset,
  wasCommittedByGit,
} from "./jj/select-commits.ts";
export { withJjView } from "./jj/view.ts";
export { findJjWorkspace } from "./jj/workspace.ts";
export { readReviewThreads } from "./github/review-threads.ts";

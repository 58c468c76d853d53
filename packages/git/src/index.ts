export { CueloopError } from "@cueloop/schema";
export { captureDiff, type CapturedDiff } from "./diff/capture-diff.ts";
export { resolveGitPaths, type RunOptions } from "./run/environment.ts";
export { locateDiff } from "./diff/locate-diff.ts";
export { readWorkspace } from "./work-tree/workspace.ts";
export { decodeBytes } from "./decode-bytes.ts";
export {
  fetchPullRequest,
  findReview,
  postReview,
  type PullRequest,
  readPullRequest,
} from "./github/pull-request.ts";
export { findRoot, listFiles, readRepoFile } from "./work-tree/repo-files.ts";
export { watchWorkTree, type WorkTreeChange, type WorkTreeWatch } from "./work-tree/watch.ts";

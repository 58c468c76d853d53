export { CueloopError } from "@cueloop/schema";
export { captureDiff, type CapturedDiff } from "./capture-diff.ts";
export { resolveGitPaths, type RunOptions } from "./environment.ts";
export { locateDiff } from "./locate-diff.ts";
export { readWorkspace } from "./workspace.ts";
export { decode as decodeBytes } from "./decode.ts";
export {
  fetchPullRequest,
  findReview,
  postReview,
  type PullRequest,
  readPullRequest,
} from "./pull-request.ts";
export { findRoot, listFiles, readRepoFile } from "./repo-files.ts";
export { watchWorkTree, type WorkTreeChange, type WorkTreeWatch } from "./watch.ts";

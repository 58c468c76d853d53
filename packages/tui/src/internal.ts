/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { type CannedComment, cannedComments } from "./review/canned.ts";
export { cells, clip, pad } from "./text/cells.ts";
export { age } from "./words.ts";

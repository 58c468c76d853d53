/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { age } from "@cueloop/view-model/internal";
export { cells, clip, pad } from "./text/cells.ts";
export { showOpeningReview } from "./review/show.ts";

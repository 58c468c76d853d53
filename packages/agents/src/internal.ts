/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { traitsOf } from "./profiles/traits.ts";

/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { serverVariables } from "./server-variables.ts";

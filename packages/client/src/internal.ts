/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { hasBarePipe, readBarePipe } from "./bare-pipe.ts";

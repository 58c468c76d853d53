/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { notifyInHerdr } from "./notify.ts";

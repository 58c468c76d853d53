export { isInGhostty, showInGhostty } from "./show.ts";
export { GhosttyThreadSurfaceStore } from "./store.ts";

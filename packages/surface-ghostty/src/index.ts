export { CueloopError, type GhosttyHandle, type SurfaceOutcome, type SurfaceRequest } from "@cueloop/schema";
export { isInGhostty, showInGhostty } from "./show.ts";
export { GhosttyThreadSurfaceStore } from "./store.ts";

export { CueloopError, type HerdrHandle, type SurfaceOutcome, type SurfaceRequest } from "@cueloop/schema";
export { type HerdrPlace, herdrPlace } from "./place.ts";
export {
  findHerdrAgent,
  type HerdrAgent,
  type HerdrAgentState,
  type HerdrPromptOutcome,
  lookAtHerdrAgent,
  promptHerdrAgent,
} from "./prompt.ts";
export { showInHerdr } from "./show.ts";
export { HerdrThreadSurfaceStore } from "./store.ts";

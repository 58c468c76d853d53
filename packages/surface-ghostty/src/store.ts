import path from "node:path";
import { type GhosttyHandle, GhosttyHandleSchema } from "@cueloop/schema";
import { HandleStore } from "@cueloop/surface";

/** Which Ghostty terminal shows each Thread, kept in `ghostty-thread-surfaces.json` in a cueloop home. */
export class GhosttyThreadSurfaceStore extends HandleStore<GhosttyHandle> {
  constructor(home: string) {
    super(path.join(home, "ghostty-thread-surfaces.json"), GhosttyHandleSchema);
  }
}

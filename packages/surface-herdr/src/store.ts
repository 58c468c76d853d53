import path from "node:path";
import { type HerdrHandle, HerdrHandleSchema } from "@cueloop/schema";
import { HandleStore } from "@cueloop/surface";

/** Which herdr pane shows each Thread, kept in `herdr-tabs.json` in a cueloop home. */
export class HerdrThreadSurfaceStore extends HandleStore<HerdrHandle> {
  constructor(home: string) {
    super(path.join(home, "herdr-tabs.json"), HerdrHandleSchema);
  }
}

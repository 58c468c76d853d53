import type { Settings } from "@cueloop/config/settings";
import type { SurfaceOutcome } from "@cueloop/schema";

interface Announcement {
  headline: string;
  body: string;
  via: Settings["notifications"]["via"];
}

/** The terminal program around the caller, ready to show one Thread. */
export interface Terminal {
  show(): Promise<SurfaceOutcome>;
  /** Resolves to false when the program has told nobody. The desktop is then used, as for a program without this. */
  announce?(announcement: Announcement): Promise<boolean>;
  /** The system whose desktop the program is on, where that follows from the program. */
  platform?: NodeJS.Platform;
}

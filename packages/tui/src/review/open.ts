import type { Settings } from "@cueloop/config/settings";
import type { LoadedReview } from "@cueloop/view-model/internal";
import { openReviewState, type ReviewState } from "@cueloop/view-model/internal/screen";
import type { Size } from "../text/row.ts";
import { terminalViewport } from "./layout/viewport.ts";

/** Returns the state in which a review opens in a terminal of this size. */
export function openTerminalReview(
  loaded: LoadedReview,
  { settings, warnings }: { settings: Settings; warnings: string[] },
  size: Size,
): ReviewState {
  const { inbox: _, ...keys } = settings.keys;
  return openReviewState(
    loaded,
    { settings: { ...settings, keys }, warnings },
    { size, viewport: terminalViewport },
  );
}

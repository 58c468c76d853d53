/** Shows a Thread in Ghostty, with the handles that the daemon keeps. */
import type { DaemonClient } from "@cueloop/client";
import type { SurfaceOutcome, SurfaceRequest } from "@cueloop/schema";
import { isInGhostty, showInGhostty } from "@cueloop/surface-ghostty";

/** Nothing if the caller is not in Ghostty after all. */
export async function show(
  client: DaemonClient,
  request: SurfaceRequest,
  mode: "tab" | "pane" | "window",
): Promise<SurfaceOutcome | undefined> {
  if (!isInGhostty()) return undefined;
  return showInGhostty(request, {
    mode,
    handles: {
      get: (id) => client.call("ghostty.getThreadSurface", { id }),
      set: (id, handle) => client.call("ghostty.setThreadSurface", { id, ...handle }),
      claim: (id) => client.call("ghostty.claimThreadSurface", { id }),
      release: (id) => client.call("ghostty.releaseThreadSurface", { id }),
    },
  });
}

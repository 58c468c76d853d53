/** Shows a Thread in Ghostty, with the handles that the daemon keeps. */
import type { DaemonClient } from "@cueloop/client";
import type { SurfaceRequest } from "@cueloop/schema";
import { isInGhostty, showInGhostty } from "@cueloop/surface-ghostty";
import type { Terminal } from "./terminal.ts";

/** Returns undefined when the caller is not in Ghostty. */
export function inGhostty(
  client: DaemonClient,
  request: SurfaceRequest,
  mode: "tab" | "pane" | "window",
): Terminal | undefined {
  if (!isInGhostty()) return undefined;
  return {
    platform: "darwin",
    show: () =>
      showInGhostty(request, {
        mode,
        handles: {
          get: (id) => client.call("ghostty.getThreadSurface", { id }),
          set: (id, handle) => client.call("ghostty.setThreadSurface", { id, ...handle }),
          claim: (id) => client.call("ghostty.claimThreadSurface", { id }),
          release: (id) => client.call("ghostty.releaseThreadSurface", { id }),
        },
      }),
  };
}

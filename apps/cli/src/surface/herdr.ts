/** Shows a Thread in herdr, with the handles that the daemon keeps. */
import type { DaemonClient } from "@cueloop/client";
import type { SurfaceOutcome, SurfaceRequest } from "@cueloop/schema";
import { herdrPlace, showInHerdr } from "@cueloop/surface-herdr";

/** Nothing if the caller is not in herdr after all. */
export async function show(
  client: DaemonClient,
  request: SurfaceRequest,
  mode: "tab" | "pane",
): Promise<SurfaceOutcome | undefined> {
  const from = herdrPlace();
  if (!from) return undefined;
  return showInHerdr(request, {
    mode,
    from,
    handles: {
      get: (id) => client.call("herdr.getThreadSurface", { id }),
      set: (id, handle) => client.call("herdr.setThreadSurface", { id, ...handle }),
      claim: (id) => client.call("herdr.claimThreadSurface", { id }),
      release: (id) => client.call("herdr.releaseThreadSurface", { id }),
    },
  });
}

/** Shows a Thread in herdr, with the handles that the daemon keeps. */
import type { DaemonClient } from "@cueloop/client";
import type { SurfaceRequest } from "@cueloop/schema";
import { herdrPlace, showInHerdr } from "@cueloop/surface-herdr";
import { notifyInHerdr } from "@cueloop/surface-herdr/internal";
import type { Terminal } from "./terminal.ts";

/** Returns undefined when the caller is not in herdr. */
export function inHerdr(
  client: DaemonClient,
  request: SurfaceRequest,
  mode: "tab" | "pane",
): Terminal | undefined {
  const from = herdrPlace();
  if (!from) return undefined;
  return {
    show: () =>
      showInHerdr(request, {
        mode,
        from,
        handles: {
          get: (id) => client.call("herdr.getThreadSurface", { id }),
          set: (id, handle) => client.call("herdr.setThreadSurface", { id, ...handle }),
          claim: (id) => client.call("herdr.claimThreadSurface", { id }),
          release: (id) => client.call("herdr.releaseThreadSurface", { id }),
        },
      }),
    announce: ({ headline, body }) => notifyInHerdr(from, headline, body),
  };
}

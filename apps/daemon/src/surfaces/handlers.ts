/** The `herdr.*` and `ghostty.*` methods. */
import type { Handlers } from "../handler.ts";
import type { Retention } from "../threads/retention.ts";
import type { SurfaceService } from "./surface-service.ts";

export function surfaceHandlers(
  surfaces: SurfaceService,
  retention: Retention,
): Handlers<"herdr" | "ghostty"> {
  /** Returns the service, after dropping this Thread's handles if the Thread has expired. */
  function about(id: string): SurfaceService {
    retention.settle(id);
    return surfaces;
  }

  return {
    "herdr.getThreadSurface": ({ id }) => about(id).stores.herdr.get(id),
    "herdr.setThreadSurface"({ id, ...handle }) {
      about(id).stores.herdr.set(id, handle);
      return {};
    },
    "herdr.claimThreadSurface": ({ id }, { requestKey }) => about(id).claim("herdr", id, requestKey),
    "herdr.releaseThreadSurface"({ id }) {
      about(id).stores.herdr.release(id);
      return {};
    },

    "ghostty.getThreadSurface": ({ id }) => about(id).stores.ghostty.get(id),
    "ghostty.setThreadSurface"({ id, ...handle }) {
      about(id).stores.ghostty.set(id, handle);
      return {};
    },
    "ghostty.claimThreadSurface": ({ id }, { requestKey }) => about(id).claim("ghostty", id, requestKey),
    "ghostty.releaseThreadSurface"({ id }) {
      about(id).stores.ghostty.release(id);
      return {};
    },
  };
}

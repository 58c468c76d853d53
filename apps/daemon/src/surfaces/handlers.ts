/** The `herdr.*` and `ghostty.*` methods. */
import type { Handlers } from "../handler.ts";
import type { SurfaceService } from "./surface-service.ts";

export function surfaceHandlers(surfaces: SurfaceService): Handlers<"herdr" | "ghostty"> {
  return {
    "herdr.getThreadSurface": ({ id }) => surfaces.stores.herdr.get(id),
    "herdr.setThreadSurface"({ id, ...handle }) {
      surfaces.stores.herdr.set(id, handle);
      return {};
    },
    "herdr.claimThreadSurface": ({ id }, { requestKey }) => surfaces.claim("herdr", id, requestKey),
    "herdr.releaseThreadSurface"({ id }) {
      surfaces.stores.herdr.release(id);
      return {};
    },

    "ghostty.getThreadSurface": ({ id }) => surfaces.stores.ghostty.get(id),
    "ghostty.setThreadSurface"({ id, ...handle }) {
      surfaces.stores.ghostty.set(id, handle);
      return {};
    },
    "ghostty.claimThreadSurface": ({ id }, { requestKey }) => surfaces.claim("ghostty", id, requestKey),
    "ghostty.releaseThreadSurface"({ id }) {
      surfaces.stores.ghostty.release(id);
      return {};
    },
  };
}

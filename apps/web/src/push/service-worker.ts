import * as v from "valibot";
// oxlint-disable-next-line import/default -- Vite builds the worker, and gives its address as the default export.
import workerUrl from "../../service-worker/service-worker.ts?worker&url";
import { navigate } from "../router.ts";

/** A browser offers service workers only over HTTPS and on loopback. */
export const hasServiceWorker = "serviceWorker" in navigator;

export function startServiceWorker(): void {
  if (!hasServiceWorker) return;
  navigator.serviceWorker.addEventListener("message", ({ data }) => {
    if (v.is(v.object({ open: v.string() }), data)) navigate(data.open);
  });
  navigator.serviceWorker.startMessages();
  // This fails while the daemon is out of reach, and the next load tries again.
  navigator.serviceWorker.register(workerUrl).catch(() => {});
}

/** The page's address as a signal. Each page has an address, so links, reloading and Back all work. */
import { computed, signal } from "@preact/signals";
import { parseRoute } from "./routes.ts";

export const address = signal(new URL(location.href));
const pathname = computed(() => address.value.pathname);
export const route = computed(() => parseRoute(pathname.value));

function readAddress(): void {
  address.value = new URL(location.href);
}

/** The history's state says whether the entry before this one is also the app's. */
const CAME_FROM_APP = "came-from-app";

export function navigate(to: string, { replace = false } = {}): void {
  if (replace || new URL(to, location.href).href === location.href)
    history.replaceState(history.state, "", to);
  else history.pushState(CAME_FROM_APP, "", to);
  readAddress();
}

/** Goes back, or to the inbox when this page was opened by a link from outside or by a notification. */
export function goBack(): void {
  if (history.state === CAME_FROM_APP) history.back();
  else navigate("/", { replace: true });
}

/** Makes every plain link to one of the app's pages change the page without loading it again. */
export function startRouter(): void {
  readAddress();
  addEventListener("popstate", readAddress);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const isModified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!link || isModified || event.defaultPrevented || link.target || link.hasAttribute("download")) return;
    if (link.origin !== location.origin || link.getAttribute("href")?.startsWith("#")) return;
    event.preventDefault();
    navigate(link.href);
  });
}

/**
 * Keeps the page and the files of its first load. The daemon is always asked first for the page, so an upgrade is picked
 * up by the next load. Nothing about an agent or a review is kept.
 */
import { parseRoute } from "../src/routes.ts";

const CACHE = "cueloop-shell";
/** A computer that sleeps behind a tunnel refuses no connection, and answers none either. */
const PAGE_TIMEOUT_MS = 5000;

export function respond(event: FetchEvent): void {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin || request.method !== "GET") return;
  if (request.destination === "document" && parseRoute(pathname).page !== "not-found")
    event.respondWith(pageFor(event));
  // The name of a file in assets/ changes with its content.
  else if (pathname.startsWith("/assets/"))
    event.respondWith(kept(pathname).then((file) => file ?? fetch(request)));
  else if (isShellFile(pathname))
    event.respondWith(fetch(request).catch(async () => (await kept(pathname)) ?? Response.error()));
}

const isShellFile = (path: string) => path === "/icon.svg" || path === "/manifest.webmanifest";
const kept = (path: string) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

async function pageFor(event: FetchEvent): Promise<Response> {
  const asked = fetch(event.request);
  event.waitUntil(asked.then((page) => keepShell(page.clone())).catch(() => {}));
  const late = new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), PAGE_TIMEOUT_MS));
  const page = await Promise.race([asked, late]).catch(() => undefined);
  // A proxy in front of a daemon that has stopped answers with an error of its own.
  return page && page.status < 500 ? page : ((await kept("/")) ?? asked);
}

export async function keepCurrentShell(): Promise<void> {
  await keepShell(await fetch("/"));
}

/** The page is stored after its files, so the page that is kept can always start. */
async function keepShell(page: Response): Promise<void> {
  if (!page.ok) return;
  const html = await page.clone().text();
  if (html === (await (await kept("/"))?.text())) return;
  const files = [...html.matchAll(/(?:src|href)="(\/[^"]+)"/g)]
    .map(([, path = ""]) => path)
    .filter((path) => path.startsWith("/assets/") || isShellFile(path));
  const cache = await caches.open(CACHE);
  await cache.addAll(files);
  await cache.put("/", page);
  for (const request of await cache.keys())
    if (!["/", ...files].includes(new URL(request.url).pathname)) await cache.delete(request);
}

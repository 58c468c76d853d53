/** Opens the app while the daemon is out of reach, and shows and withdraws its notifications. */
import { onNotificationClick, onPush } from "./notifications.ts";
import { keepCurrentShell, respond } from "./shell-cache.ts";

declare const self: ServiceWorkerGlobalScope;

self.addEventListener("install", (event) =>
  event.waitUntil(keepCurrentShell().then(() => self.skipWaiting())),
);
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", respond);
self.addEventListener("push", (event) => event.waitUntil(onPush(event)));
self.addEventListener("notificationclick", (event) => event.waitUntil(onNotificationClick(event)));

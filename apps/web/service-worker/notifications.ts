import type { PushMessage } from "@cueloop/protocol/internal";
import { agentPath, reviewPath } from "../src/routes.ts";

declare const self: ServiceWorkerGlobalScope;

const LOOK = { icon: "/icon-192.png", badge: "/badge.png" };

export async function onPush({ data }: PushEvent): Promise<void> {
  const { registration } = self;
  // Only the daemon has the keys to encrypt a push for this browser.
  const message = data?.json() as PushMessage;
  const { title, tag } = message;
  if (message.type === "notice") {
    const path = (message.page === "agent" ? agentPath : reviewPath)(message.id);
    // Without `renotify`, a notice that replaces another makes no sound.
    const options = { ...LOOK, tag, body: message.body, data: path, renotify: true };
    return registration.showNotification(title, options);
  }
  // Safari ends a subscription whose pushes show nothing.
  await registration.showNotification(title, { ...LOOK, tag, silent: true });
  for (const shown of await registration.getNotifications({ tag })) shown.close();
}

export async function onNotificationClick({ notification }: NotificationEvent): Promise<void> {
  notification.close();
  const path = typeof notification.data === "string" ? notification.data : "/";
  const windows = await self.clients.matchAll({ type: "window" });
  const open = windows.find(({ frameType }) => frameType !== "nested");
  // An open page changes its route, so that it need not load and connect again.
  open?.postMessage({ open: path });
  await (open ? open.focus() : self.clients.openWindow(path));
}

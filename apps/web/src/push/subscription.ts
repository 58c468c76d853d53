/** This browser's subscription to Web Push, and the daemon's copy of it. */
import { signal } from "@preact/signals";
import { daemon } from "../connection/index.ts";
import { hasServiceWorker } from "./service-worker.ts";

export const isPushOn = signal(false);

/** Returns undefined when this browser can be asked for notifications. */
export function whyNoPush(): string | undefined {
  if (!isSecureContext)
    return "Notifications need HTTPS. Open cueloop through an HTTPS address, such as that of tailscale serve.";
  if (!hasServiceWorker || !("PushManager" in window))
    return "This browser offers no notifications here. On an iPhone or iPad, add cueloop to the Home Screen from the Share menu, and open it from there.";
  if (Notification.permission === "denied")
    return "Notifications are blocked for this address. Allow them in the browser's settings for this site.";
  return undefined;
}

const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;

function keyOf({ options }: PushSubscription): string {
  const bytes = new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

async function subscribe(): Promise<void> {
  const { publicKey, endpoint } = await daemon.call("web.push", {});
  const manager = await pushManager();
  const before = await manager.getSubscription();
  // A daemon with a new home has a new key, and a subscription takes only the key that it was made for.
  if (before && keyOf(before) !== publicKey) await before.unsubscribe();
  const subscription = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey });
  if (subscription.endpoint !== endpoint) {
    const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
    await daemon.call("web.setPush", {
      subscription: { endpoint: subscription.endpoint, keys: { p256dh, auth } },
    });
  }
  isPushOn.value = true;
}

/** Call this straight from a tap, or the browser does not ask the person. */
export async function turnPushOn(): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error(whyNoPush() ?? "Notifications were not allowed.");
  await subscribe();
}

export async function turnPushOff(): Promise<void> {
  await daemon.call("web.setPush", { subscription: null });
  await (await (await pushManager()).getSubscription())?.unsubscribe();
  isPushOn.value = false;
}

/** A browser replaces its subscription now and then, and a new pairing starts with none, so each connection compares the two. */
export function keepPushRenewed(): void {
  // If this fails, notifications show as off, and turning them on says why.
  daemon.status.subscribe(({ type }) => type === "connected" && void renewPush().catch(() => {}));
}

async function renewPush(): Promise<void> {
  if (whyNoPush() !== undefined || Notification.permission !== "granted") return;
  const { endpoint } = await daemon.call("web.push", {});
  if (endpoint !== undefined || (await (await pushManager()).getSubscription())) await subscribe();
}

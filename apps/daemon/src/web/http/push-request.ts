/** Encrypts one message for a browser, and posts it to that browser's push service. */
import type { PushMessage, PushSubscription } from "@cueloop/protocol/internal";
import * as webPush from "web-push";

/** The standard asks for a way to learn who is sending, and Apple refuses a message without one. */
const CONTACT = "https://www.npmjs.com/package/cueloop";
/** How long the service keeps a message for a phone that is off. */
const KEEP_SECONDS = 24 * 3600;
const TIMEOUT_MS = 15_000;

export const newPushKeys = () => webPush.generateVAPIDKeys();

export function canEncryptFor({ keys }: PushSubscription): boolean {
  try {
    webPush.encrypt(keys.p256dh, keys.auth, "test", "aes128gcm");
    return true;
  } catch {
    // A key has the wrong length, or is no point of the curve.
    return false;
  }
}

/** Resolves to the service's status. A redirect is not followed, since only the endpoint itself has been checked. */
export async function sendPush(
  subscription: PushSubscription,
  message: PushMessage,
  keys: { publicKey: string; privateKey: string },
): Promise<number> {
  const { endpoint, headers, body } = webPush.generateRequestDetails(subscription, JSON.stringify(message), {
    vapidDetails: { subject: CONTACT, ...keys },
    TTL: KEEP_SECONDS,
    urgency: message.type === "notice" ? "high" : "normal",
    // The service drops a message that it has yet to deliver when another comes with the same topic.
    topic: message.tag,
  });
  const response = await fetch(endpoint, {
    method: "POST",
    headers,
    body: new Uint8Array(body),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  await response.body?.cancel();
  return response.status;
}

/** Keeps each device's push subscription, and sends it messages in order. */
import { setTimeout as sleep } from "node:timers/promises";
import { settingsReader } from "@cueloop/config/settings";
import type { PushMessage, PushSubscription } from "@cueloop/protocol/internal";
import { CueloopError, errorMessage } from "@cueloop/schema";
import type { Log } from "../../log.ts";
import type { WebState } from "../web-state.ts";
import { isPushService } from "./endpoints.ts";

/** The pauses before a message is tried again, when the network or the service has failed. */
const RETRY_DELAYS_MS = [1000, 10_000, 60_000];
/** With these statuses, the service says that the browser has ended its subscription. */
const GONE = [404, 410];

/** Only a running web server's browsers lead here, so this module has been loaded already. */
const library = () => import("../http/server.ts");

export class PushSender {
  readonly #state: WebState;
  readonly #log: Log;
  readonly #settings = settingsReader();
  /** By device and tag, the last message that was asked for, and when it has been dealt with. */
  readonly #latest = new Map<string, { replaced: AbortController; done: Promise<void> }>();

  constructor(state: WebState, log: Log) {
    this.#state = state;
    this.#log = log;
  }

  subscriptionOf(device: string): PushSubscription | undefined {
    return this.#state.get().devices.find(({ id }) => id === device)?.push;
  }

  /** The keys are made on first use, and are kept because every subscription is tied to them. */
  async keys() {
    const { newPushKeys } = await library();
    const pushKeys = this.#state.get().pushKeys ?? newPushKeys();
    if (!this.#state.get().pushKeys) this.#state.update({ pushKeys });
    return pushKeys;
  }

  async subscribe(device: string, subscription: PushSubscription | undefined): Promise<void> {
    if (subscription && !this.#mayPostTo(subscription)) {
      throw new CueloopError("forbidden", "This browser's push service is not one that cueloop knows.", {
        hint: "If you trust it, add its address to the setting web.push_services.",
      });
    }
    if (subscription && !(await library()).canEncryptFor(subscription))
      throw new CueloopError("invalid_params", "The subscription's keys are not valid.");
    // A browser that is paired again keeps its subscription, and must not get each message twice.
    const devices = this.#state.get().devices.map((listed) => {
      if (listed.id === device) return { ...listed, push: subscription };
      return listed.push?.endpoint === subscription?.endpoint ? { ...listed, push: undefined } : listed;
    });
    this.#state.update({ devices });
  }

  /** A message waits for the one before it with the same tag, and ends that one's retries. */
  send(device: string, message: PushMessage): void {
    const key = `${device} ${message.tag}`;
    const before = this.#latest.get(key);
    before?.replaced.abort();
    const replaced = new AbortController();
    const done = Promise.resolve(before?.done)
      .then(() => this.#deliver(device, message, replaced.signal))
      .catch((error: unknown) => this.#log(`web: ${errorMessage(error)}`))
      .finally(() => replaced.signal.aborted || this.#latest.delete(key));
    this.#latest.set(key, { replaced, done });
  }

  close(): void {
    for (const { replaced } of this.#latest.values()) replaced.abort();
  }

  #mayPostTo({ endpoint }: PushSubscription): boolean {
    return isPushService(endpoint, this.#settings().settings.web.push_services);
  }

  async #deliver(device: string, message: PushMessage, replaced: AbortSignal): Promise<void> {
    const { sendPush } = await library();
    for (let attempt = 0; !replaced.aborted; attempt++) {
      const subscription = this.subscriptionOf(device);
      if (!subscription || !this.#mayPostTo(subscription) || !this.#state.get().isOn) return;
      const status = await sendPush(subscription, message, await this.keys()).catch(() => undefined);
      if (status !== undefined && status < 300) return;
      // The rest of the endpoint is a secret.
      const { host } = new URL(subscription.endpoint);
      this.#log(
        `web: ${host} ${status ? `answered ${status}` : "could not be reached"} for device ${device}`,
      );
      if (GONE.includes(status ?? 0) && this.subscriptionOf(device) === subscription)
        return this.#state.updateDevice(device, { push: undefined });
      const delayMs = RETRY_DELAYS_MS[attempt];
      const mayRecover = status === undefined || status === 429 || status >= 500;
      if (!mayRecover || delayMs === undefined) return;
      // The pause is rejected when a later message replaces this one.
      await sleep(delayMs, undefined, { ref: false, signal: replaced }).catch(() => {});
    }
  }
}

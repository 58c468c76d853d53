/** The `web.*` rows, which turn the browser's inbox on and off and keep its devices. */
import * as v from "valibot";
import { EmptyObject, type MethodDefinition } from "./row.ts";

const WebDeviceSchema = v.object({
  id: v.string(),
  /** The browser and its system, as the browser names them. */
  name: v.string(),
  /** The address that it was paired at. */
  address: v.string(),
  pairedAt: v.string(),
  lastSeenAt: v.string(),
  isConnected: v.boolean(),
  getsPush: v.boolean(),
});
export type WebDevice = v.InferOutput<typeof WebDeviceSchema>;

const key = v.pipe(v.string(), v.regex(/^[\w-]{1,200}={0,2}$/, "Expected a key in base64url"));

/** What a browser's `PushSubscription.toJSON` gives. */
export const PushSubscriptionSchema = v.object({
  endpoint: v.pipe(v.string(), v.maxLength(4096)),
  keys: v.object({ p256dh: key, auth: key }),
});
export type PushSubscription = v.InferOutput<typeof PushSubscriptionSchema>;

export const webMethods = {
  /** Serves the browser's inbox on loopback, also after a restart, until `web.stop`. A caller inside an agent is refused. */
  "web.start": {
    role: "owner",
    params: v.object({
      /** By default, the port that was used last. 0 takes any free port. */
      port: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(65_535))),
      /** More addresses that a browser reaches this port by, through a proxy or a tunnel. */
      addresses: v.optional(v.array(v.string()), () => []),
    }),
    /** `addresses` are all that are accepted: those of this call, then loopback, then those named earlier. */
    result: v.object({ port: v.number(), addresses: v.array(v.string()) }),
  },
  /** Makes a code that pairs one browser, once. A caller inside an agent is refused. */
  "web.pair": {
    role: "owner",
    params: v.object({
      /** The default is also the most: five minutes. */
      expiresInMs: v.optional(v.pipe(v.number(), v.minValue(1), v.maxValue(300_000)), 300_000),
    }),
    result: v.object({ code: v.string(), expiresAt: v.string() }),
  },
  /** Gives the paired browsers, oldest first. */
  "web.devices": {
    role: "owner",
    params: EmptyObject,
    result: v.object({ devices: v.array(WebDeviceSchema) }),
  },
  /** Forgets a paired browser, and ends its connections. */
  "web.revoke": {
    role: "owner",
    params: v.object({
      /** A device's id, or `all`, which also cancels the links that have not been used. */
      device: v.string(),
    }),
    result: v.object({ revoked: v.array(v.string()) }),
  },
  /** Gives the settings that a browser's inbox uses. */
  "web.inboxSettings": {
    role: "owner",
    params: v.object({}),
    /** `keys` has the keys that the person has chosen, by action. */
    result: v.object({ keys: v.record(v.string(), v.array(v.string())) }),
  },
  /** Gives the settings that a browser's review uses. Those of the Thread's repository override the person's own. */
  "web.reviewSettings": {
    role: "owner",
    params: v.object({ threadId: v.string() }),
    result: v.object({
      ui: v.object({
        diff_view: v.picklist(["auto", "split", "stacked"]),
        wrap: v.boolean(),
        whitespace: v.boolean(),
        sidebar: v.boolean(),
      }),
      /** The keys that the person has chosen, by action. */
      keys: v.record(v.string(), v.optional(v.array(v.string()))),
      /** The canned comments that the person has written. */
      actions: v.optional(
        v.array(
          v.object({ prompt: v.string(), name: v.optional(v.string()), metadata: v.optional(v.string()) }),
        ),
      ),
    }),
  },
  /** Stops serving, and forgets the named addresses and the unused links. The devices stay paired. */
  "web.stop": { role: "owner", params: EmptyObject, result: v.object({ wasOn: v.boolean() }) },
  /** Gives a paired browser the key to subscribe with, and the endpoint that it is subscribed at, if any. */
  "web.push": {
    role: "owner",
    params: EmptyObject,
    result: v.object({ publicKey: v.string(), endpoint: v.optional(v.string()) }),
  },
  /** Keeps a paired browser's push subscription, or ends it. Its endpoint must be at a known push service. */
  "web.setPush": {
    role: "owner",
    params: v.object({ subscription: v.nullable(PushSubscriptionSchema) }),
    result: EmptyObject,
  },
} as const satisfies Record<string, MethodDefinition>;

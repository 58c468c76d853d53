/** How a browser gets onto the daemon's wire. After the welcome, its WebSocket carries the same bytes as the socket. */
import * as v from "valibot";

export const WEB_SOCKET_PATH = "/socket";

/**
 * A browser cannot set a header on a WebSocket, and a URL ends up in logs. So it offers these subprotocols: `wire`, and
 * the other two as prefixes of its credential and of the code of a pairing link.
 */
export const SUBPROTOCOLS = { wire: "cueloop.1", credential: "credential.", code: "code." } as const;

/** A pairing link has its code in the fragment, which a browser sends to no server. */
export const PAIRING_FRAGMENT = "#pair=";

/** The name of the page's `<meta>` element that says which build of the app it is. */
export const APP_ID_META = "cueloop-app";

/** Why the daemon closes a WebSocket. 1009 is the standard's own code. */
export const CLOSE_CODES = {
  oversized: 1009,
  "daemon-stopped": 4000,
  "web-stopped": 4001,
  unpaired: 4002,
  revoked: 4003,
  "link-used": 4004,
  "link-expired": 4005,
  "too-many-attempts": 4006,
  "daemon-failed": 4007,
} as const;
export type CloseCause = keyof typeof CLOSE_CODES;

/** The first message, and the only one that is text. */
export const WelcomeSchema = v.object({
  /** Present when the browser has just been paired. */
  credential: v.optional(v.string()),
  /** New for each run of the daemon. */
  runId: v.string(),
  appId: v.string(),
});
export type Welcome = v.InferOutput<typeof WelcomeSchema>;

/** What a service worker is pushed, as JSON. A later message replaces the notification that has its tag. */
export type PushMessage =
  | { type: "notice"; tag: string; title: string; body: string; page: "agent" | "review"; id: string }
  /** The person has answered. `title` is for a browser that must show something for every push. */
  | { type: "withdraw"; tag: string; title: string };

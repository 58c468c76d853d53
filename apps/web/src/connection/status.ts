/** How the page stands with the daemon, and the words for that. */

export type Refusal = "unpaired" | "revoked" | "link-used" | "link-expired" | "too-many-attempts";
export type Loss = "lost" | "daemon-stopped" | "daemon-failed" | "web-stopped" | "oversized";
export type Notice = "restarted" | "upgraded" | "oversized";

export type ConnectionStatus =
  | { type: "connecting" }
  | { type: "connected"; notice?: Notice }
  /** The page keeps trying. */
  | { type: "reconnecting"; cause: Loss }
  /** The page waits for a new pairing link. */
  | { type: "refused"; cause: Refusal };

const NEW_LINK = "Run cueloop web on your computer, and open the link that it prints.";
const KEPT = "What you typed is kept.";

export const WORDS: Record<Refusal | Loss | Notice, { message: string; hint: string }> = {
  unpaired: { message: "This browser is not paired.", hint: NEW_LINK },
  revoked: { message: "This browser's pairing was revoked.", hint: NEW_LINK },
  "link-used": {
    message: "This link has already been used.",
    hint: "Run cueloop web for a new one. If it was not you who used it, run cueloop web revoke all.",
  },
  "link-expired": { message: "This link has expired, or is not whole.", hint: NEW_LINK },
  "too-many-attempts": {
    message: "There have been too many wrong attempts to pair.",
    hint: "Wait a minute, and open the link again.",
  },
  lost: { message: "The connection was lost. Reconnecting…", hint: KEPT },
  "daemon-stopped": {
    message: "The daemon has stopped. Reconnecting…",
    hint: `Any cueloop command starts it again. ${KEPT}`,
  },
  "daemon-failed": {
    message: "The daemon could not let this browser in.",
    hint: "See why with cueloop daemon logs.",
  },
  "web-stopped": {
    message: "cueloop no longer serves this address.",
    hint: `Run cueloop web to turn it on again. ${KEPT}`,
  },
  oversized: { message: "That was too large to send.", hint: `Send less at a time. ${KEPT}` },
  restarted: { message: "The daemon was restarted.", hint: "This page is connected again." },
  upgraded: { message: "cueloop was upgraded.", hint: `Reload this page to use the new version. ${KEPT}` },
};

/** Returns undefined when there is nothing to say. */
export function describeStatus(status: ConnectionStatus): { message: string; hint: string } | undefined {
  if (status.type === "connecting") return undefined;
  return status.type === "connected" ? status.notice && WORDS[status.notice] : WORDS[status.cause];
}

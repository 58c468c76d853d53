/**
 * This browser's credential, and the code of a pairing link. The credential is never in a cookie, because a browser sends
 * the cookies of 127.0.0.1 to every other port there too.
 */
import { PAIRING_FRAGMENT } from "@cueloop/protocol/internal";

const KEY = "cueloop.credential";

/** A browser that refuses storage stays paired until the page is closed. */
let unstored: string | undefined;

export function readCredential(): string | undefined {
  try {
    return unstored ?? localStorage.getItem(KEY) ?? undefined;
  } catch {
    // The browser's settings forbid storage.
    return undefined;
  }
}

export function keepCredential(credential: string): void {
  try {
    localStorage.setItem(KEY, credential);
  } catch {
    unstored = credential;
  }
}

/** Calls back when another tab has been paired. */
export function onCredentialChange(listener: () => void): void {
  addEventListener("storage", ({ key }) => key === KEY && listener());
}

/** Returns the code in a link, with nothing that a WebSocket's subprotocol cannot hold. */
export function codeIn(link: string): string | undefined {
  return link
    .split(PAIRING_FRAGMENT)[1]
    ?.replace(/[^\w-].*/s, "")
    .slice(0, 100);
}

/** Takes the code out of the page's address, so that it is neither bookmarked nor sent again by a reload. */
export function takeCodeFromAddress(): string | undefined {
  const code = codeIn(location.hash);
  if (code !== undefined) history.replaceState(history.state, "", location.pathname + location.search);
  return code;
}

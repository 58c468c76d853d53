import type { Cueloop } from "./cueloop.ts";

/** Turns the web on, at a free port unless it is on already, and returns a new pairing link. */
export async function pairingLink(cueloop: Cueloop, args: string[] = []): Promise<URL> {
  return new URL((await cueloop.json(["web", "--port", "0", "--no-open", "--json", ...args])).url);
}

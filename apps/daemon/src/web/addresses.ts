/** The addresses that a browser may reach the server by. It does no I/O. */
import { CueloopError, printableLine } from "@cueloop/schema";

const LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"];

export const loopbackAddress = (port: number) => new URL(`http://127.0.0.1:${port}`).origin;

/** Returns the origin of an address that the person typed. A bare name is taken to be served over HTTPS. */
export function parseAddress(typed: string): string {
  const isLoopback = LOOPBACK_HOSTS.includes(typed.replace(/:\d+$/, ""));
  const text = typed.includes("://") ? typed : `${isLoopback ? "http" : "https"}://${typed}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const refuse = (cause: string, hint: string) =>
    new CueloopError("invalid_params", `The address "${printableLine(typed.slice(0, 200))}" ${cause}.`, {
      hint,
    });
  if (!url || !/^https?:\/\/[\w.:[\]-]+$/.test(url.origin) || url.href !== `${url.origin}/`) {
    throw refuse(
      "is not a host with an optional port",
      "Write it with no path, as in https://laptop.example.ts.net or localhost:9000.",
    );
  }
  if (url.protocol === "http:" && !LOOPBACK_HOSTS.includes(url.hostname)) {
    throw refuse(
      "would send the browser's credential over the network unencrypted",
      "Use HTTPS, as tailscale serve does, or a tunnel to localhost, as ssh -L does.",
    );
  }
  return url.origin;
}

export function acceptedOrigins(port: number, named: string[]): string[] {
  return [loopbackAddress(port), new URL(`http://localhost:${port}`).origin, ...named];
}

/** A page whose own name was made to point at 127.0.0.1 still sends that name as its `Host`. */
export function isAcceptedHost(host: string | undefined, origins: string[]): boolean {
  return origins.some((origin) => {
    const url = new URL(origin);
    const port = url.port || (url.protocol === "https:" ? 443 : 80);
    return [url.host, `${url.hostname}:${port}`].includes(host?.toLowerCase() ?? "");
  });
}

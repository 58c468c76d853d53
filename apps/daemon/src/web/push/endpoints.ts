/** Decides where the daemon may post a push message. A browser chooses its endpoint, so anything unlisted is refused. */

/** The push services of Chrome, Chromium, Firefox, Safari and Edge. */
const KNOWN_SERVICES = [
  /^https:\/\/fcm\.googleapis\.com$/,
  /^https:\/\/jmt17\.google\.com$/,
  /^https:\/\/updates\.push\.services\.mozilla\.com$/,
  /^https:\/\/[\w.-]+\.push\.apple\.com$/,
  /^https:\/\/[\w.-]+\.notify\.windows\.com$/,
];

/** `named` are the addresses in the setting `web.push_services`. */
export function isPushService(endpoint: string, named: readonly string[]): boolean {
  if (!/^https?:/.test(endpoint) || !URL.canParse(endpoint)) return false;
  const { origin, username, password } = new URL(endpoint);
  if (username || password) return false;
  return (
    KNOWN_SERVICES.some((known) => known.test(origin)) || named.some((url) => new URL(url).origin === origin)
  );
}

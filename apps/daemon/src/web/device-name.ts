/** Names a device by fixed words, so that nothing that a browser sent reaches a terminal. The first match counts. */
const BROWSERS = Object.entries({
  Edge: /Edg\w*\//,
  Firefox: /Firefox\/|FxiOS/,
  Chrome: /Chrome\/|CriOS/,
  Safari: /AppleWebKit/,
});
const SYSTEMS = Object.entries({
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  macOS: /Macintosh/,
  Windows: /Windows/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
});

export function deviceName(userAgent: string): string {
  const [browser = "A browser", system] = [BROWSERS, SYSTEMS].map(
    (names) => names.find(([, pattern]) => pattern.test(userAgent))?.[0],
  );
  return system ? `${browser} on ${system}` : browser;
}

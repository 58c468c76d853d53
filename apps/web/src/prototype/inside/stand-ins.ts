/** Keeps an ordinary page working in the sandbox, and reports what it is refused. */

/** A page with no origin has no storage, and would fail at its first use. This one lasts until the page is started again. */
function memoryStorage(): Storage {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value: unknown) => void items.set(key, String(value)),
    removeItem: (key) => void items.delete(key),
    clear: () => items.clear(),
    key: (index) => [...items.keys()][index] ?? null,
    get length() {
      return items.size;
    },
  };
}

export function standInForBrowser(reportBlocked: (what: string) => void): void {
  for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { value: memoryStorage() });
  Object.defineProperty(document, "cookie", { get: () => "", set: () => {} });

  for (const name of ["alert", "confirm", "prompt"] as const)
    Reflect.set(window, name, (text = "") => reportBlocked(`a message box: ${text}`));
  window.open = (address = "") => {
    reportBlocked(`a new window: ${String(address)}`);
    return null;
  };
  addEventListener("securitypolicyviolation", ({ blockedURI }) =>
    reportBlocked(blockedURI || "a frame of its own"),
  );

  // A link or a form that is refused would leave the frame empty, so neither is followed.
  onceUnhandled("click", (event) => {
    const link = event.composedPath().find((node) => node instanceof Element && node.matches(":any-link"));
    const address = link instanceof Element ? (link.getAttribute("href") ?? "").trim() : undefined;
    if (address === undefined || /^javascript:/i.test(address)) return;
    event.preventDefault();
    if (address.startsWith("#")) location.hash = address;
    else if (address !== "") reportBlocked(`a link to ${address}`);
  });
  onceUnhandled("submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (form.method === "dialog") return;
    event.preventDefault();
    reportBlocked(`a form sent to ${form.getAttribute("action") || "this page"}`);
  });
}

/** Calls `handle` after the page's own listeners, unless one of them has dealt with the event. */
function onceUnhandled(type: string, handle: (event: Event) => void): void {
  const last = (event: Event) => {
    if (!event.defaultPrevented) handle(event);
  };
  const moveToEnd = () => {
    removeEventListener(type, last);
    addEventListener(type, last);
  };
  addEventListener(type, moveToEnd, true);
}

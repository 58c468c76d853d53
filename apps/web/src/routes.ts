/** The app's addresses. An id on another machine holds a slash, which stays one in the address. */
export type Route = { page: "inbox" } | { page: "agent" | "review"; id: string } | { page: "not-found" };

const encodeId = (id: string) => id.split("/").map(encodeURIComponent).join("/");

export const agentPath = (id: string): string => `/agents/${encodeId(id)}`;
export const reviewPath = (id: string): string => `/reviews/${encodeId(id)}`;

export function parseRoute(pathname: string): Route {
  if (pathname === "/") return { page: "inbox" };
  const [, group, id] = /^\/(agents|reviews)\/(.+?)\/?$/.exec(pathname) ?? [];
  if (id === undefined) return { page: "not-found" };
  try {
    return { page: group === "agents" ? "agent" : "review", id: decodeURIComponent(id) };
  } catch {
    // The address has a percent sign that starts no escape.
    return { page: "not-found" };
  }
}

import { expect, test } from "vitest";
import { agentPath, parseRoute, reviewPath } from "./routes.ts";

test.for(["ses_1", "build.box/tmux-1f", "%12", "a b?c#d"])("the id %s comes back from its address", (id) => {
  const routeAt = (path: string) => parseRoute(new URL(path, "http://localhost").pathname);
  expect(routeAt(agentPath(id))).toEqual({ page: "agent", id });
  expect(routeAt(reviewPath(id))).toEqual({ page: "review", id });
});

test.for(["/agents", "/agents/", "/reviews/%zz", "/other/1"])("%s is no page", (path) => {
  expect(parseRoute(path)).toEqual({ page: "not-found" });
});

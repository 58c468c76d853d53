import { expect, test } from "vitest";
import { workspaceLabels } from "./labels.ts";

test.each([
  [
    ["/home/shop/api", "/home/blog/api", "/home/web"],
    ["shop/api", "blog/api", "web"],
  ],
  [
    ["/app", "/srv/app"],
    ["/app", "srv/app"],
  ],
  [["/a/b", "/a/b"], ["b"]],
  [
    ["/", "/a"],
    ["/", "a"],
  ],
])("%j are told apart as %j", (folders, labels) => {
  expect([...workspaceLabels(folders).values()]).toEqual(labels);
});

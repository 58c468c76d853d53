import { expect, test } from "vitest";
import { parsePaneId } from "./pane-id.ts";

test.each(["12", "%12", "tmux:%12", "cueloop://1/7/12", "ilmari://0/0/12", "012"])(
  "%s names pane %%12",
  (text) => {
    expect(parsePaneId(text)).toBe("%12");
  },
);

test.each(["", "%", "abc", "-1", "1.5", "12 13", "12\n", "cueloop://list", "http://1/7/12"])(
  "%j names no pane",
  (text) => {
    expect(parsePaneId(text)).toBeUndefined();
  },
);

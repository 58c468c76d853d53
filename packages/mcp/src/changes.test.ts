import { expect, test } from "vitest";
import { changes } from "./changes.ts";

const LIST = "cueloop://list";
const look = (meanings) => Object.entries(meanings).map(([uri, meaning]) => ({ uri, meaning }));

test("tells only the subscribers whose subject changed in meaning", () => {
  const before = { [LIST]: "a", "cueloop://1/2/3": "running", "cueloop://1/2/4": "done" };
  const after = { ...before, [LIST]: "b", "cueloop://1/2/3": "done" };
  expect(changes(look(before), look(after), ["cueloop://1/2/3", "cueloop://1/2/4"])).toEqual({
    updated: ["cueloop://1/2/3"],
    listChanged: false,
  });
});

test("a subscription follows a pane to another window", () => {
  const [from, to] = ["cueloop://1/2/3", "cueloop://1/9/3"];
  const moved = (meaning) => changes(look({ [from]: "running" }), look({ [to]: meaning }), [from]);
  expect(moved("running")).toEqual({ updated: [], listChanged: true });
  expect(moved("done")).toEqual({ updated: [from], listChanged: true });
});

test("a pane that has gone is an update and a change of the list", () => {
  const uri = "cueloop://1/2/3";
  expect(changes(look({ [uri]: "done" }), [], [uri])).toEqual({ updated: [uri], listChanged: true });
});

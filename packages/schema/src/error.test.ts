import { expect, test } from "vitest";
import { CueloopError, errorCode, explainMissingModule, hasErrorCode } from "./error.ts";

test("an error keeps any code that a program gives it, with its hint and its cause", () => {
  const error = new CueloopError("mine", "No.", { hint: "Wait.", cause: 1 });
  expect(error).toMatchObject({
    name: "CueloopError",
    code: "mine",
    message: "No.",
    hint: "Wait.",
    cause: 1,
  });
});

test("only text counts as a code", () => {
  expect([{ code: "ENOENT" }, { code: 1 }, null, "ENOENT"].map(errorCode)).toEqual([
    "ENOENT",
    undefined,
    undefined,
    undefined,
  ]);
  expect(
    [{ code: "EIO" }, { code: "EPERM" }, {}].map((error) => hasErrorCode(error, "ENOENT", "EIO")),
  ).toEqual([true, false, false]);
});

test("a missing module is put down to an upgrade, and no other error is", () => {
  const other = new Error("No.");
  expect(errorCode(explainMissingModule({ code: "MODULE_NOT_FOUND" }))).toBe("upgraded");
  expect(explainMissingModule(other)).toBe(other);
});

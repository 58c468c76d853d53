import { expect, test } from "vitest";
import { deliveryStatus } from "./delivery-status.ts";
import { defaultOutcome, verdictParams, verdictWarnings } from "./verdict.ts";

const PENDING = { id: "ses_1", contentId: "c1", message: null, openComments: 0 };
const APPROVED = { ...PENDING, message: { outcome: "approved" } };

test.each([
  [PENDING, undefined],
  [{ ...PENDING, openComments: 1 }, "changes_requested"],
  [{ ...PENDING, workingCopyId: "c2" }, "changes_requested"],
  [{ ...APPROVED, openComments: 1 }, undefined],
  [{ ...APPROVED, unsentComments: 1 }, "changes_requested"],
])("the default verdict of %j is %s", (thread, outcome) => {
  expect(defaultOutcome(thread)).toBe(outcome);
});

test("a verdict names the text that was read, and follows up only a verdict that was shown", () => {
  const verdict = { outcome: "approved", summary: "Fine", canned: [{ name: "test", body: "Add one." }] };
  expect(verdictParams(PENDING, verdict)).toEqual({
    id: "ses_1",
    outcome: "approved",
    summary: "Fine",
    actionBodies: { test: "Add one." },
    contentId: "c1",
    followUp: false,
  });
  expect(verdictParams(APPROVED, verdict).followUp).toBe(true);
});

test("warns before a verdict is taken back, and of a diff that is out of date", () => {
  expect(verdictWarnings(APPROVED, "approved")).toEqual([]);
  expect(verdictWarnings(APPROVED, "changes_requested")).toEqual(["This takes back your approval"]);
  expect(verdictWarnings({ ...PENDING, stale: {} }, undefined)).toEqual([
    expect.stringContaining("out of date"),
  ]);
});

test.each([
  [{}, "stored, no agent has it yet", false],
  [{ hold: { reason: "sending" } }, "stored, being sent", false],
  [{ hold: { reason: "dialog" } }, "stored, waiting for its agent (dialog)", false],
  [{ hold: { reason: "gone" } }, "stored, its agent is gone", true],
  [{ hold: { reason: "unconfirmed" } }, "unconfirmed", true],
  [{ delivered: true }, "delivered", false],
  [{ delivered: true, aftermath: "unchanged" }, "delivered, nothing changed", true],
])("a Delivery with %j reads %j", (thread, line, stuck) => {
  expect(deliveryStatus(thread)).toMatchObject({ line, stuck });
});

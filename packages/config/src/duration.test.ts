import { expect, onTestFinished, test, vi } from "vitest";
import { runAfter, parseDuration } from "./duration.ts";

test.each([
  ["500ms", 500],
  ["30s", 30_000],
  ["1.5m", 90_000],
  ["1h30m", 5_400_000],
  ["30d", 2_592_000_000],
  [" 7 ", 7000],
  ["0", 0],
])("reads %j", (text, ms) => {
  expect(parseDuration("--timeout", text, "s")).toBe(ms);
});

test.each(["", "soon", "-1s", "1e3", "1.2.3", "5 minutes", "1m30", "NaN"])("refuses %j by name", (text) => {
  expect(() => parseDuration("--timeout", text, "s")).toThrow(/--timeout .* not a duration/);
});

test("a delay too long for one timer is waited out in full", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const action = vi.fn();
  runAfter(2 ** 32, action);
  vi.advanceTimersByTime(2 ** 32 - 1);
  expect(action).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(action).toHaveBeenCalledOnce();
});

import { expect, test } from "vitest";
import { maskSecrets } from "./mask-secrets.ts";

const RANDOM = "q7Zp2LxV9mKd4RtY8nBw3JcH";

test.each([
  [`use sk-ant-${RANDOM} now`, "use [redacted] now"],
  [`use ghp_${"a".repeat(36)}.`, "use [redacted]."],
  [`id AKIA${"A".repeat(16)}`, "id [redacted]"],
  [`Authorization: Bearer ${RANDOM}`, "Authorization: Bearer [redacted]"],
  ['"password": "two words" and', '"password": [redacted] and'],
  ["postgres://app:p@ss@db/main", "postgres://app:[redacted]@db/main"],
  ["login --password hunter2 -v", "login --password [redacted] -v"],
  [`key ${"0a".repeat(16)}`, "key [redacted]"],
  [`bare ${RANDOM}==`, "bare [redacted]"],
  [`wrapped sk-proj-abcdefgh ${RANDOM} x9Ke2Lm then words`, "wrapped [redacted] then words"],
])("masks %s", (excerpt, text) => {
  expect(maskSecrets(excerpt)).toEqual({ text, masked: true });
});

test.each([
  `Committed ${"0a".repeat(20)} to main.`,
  "Edited src/components/UserProfileSettingsV2/index.test.tsx",
  "Session 123e4567-e89b-12d3-a456-426614174000 used 1200 tokens: see task-runner-config.",
  "Basic authentication needs a password and a token.",
])("leaves alone %s", (text) => {
  expect(maskSecrets(text)).toEqual({ text, masked: false });
});

import { parseDuration } from "@cueloop/config/internal";

export const TIMEOUT_FLAG = {
  timeout: { value: "TIME", help: "stop waiting after this long (30s, 10m, 2h) and exit 124" },
} as const;

export function timeoutOf({ timeout }: { timeout?: string }): number {
  return timeout === undefined ? Infinity : parseDuration("--timeout", timeout, "s");
}

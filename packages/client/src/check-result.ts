import { type Method, methods } from "@cueloop/protocol";
import { describeIssue } from "@cueloop/schema/internal";
import * as v from "valibot";

export function checkResult(method: Method, result: unknown): { value: unknown } | { problem: string } {
  const parsed = v.safeParse(methods[method].result, result, { abortEarly: true });
  return parsed.success
    ? { value: parsed.output }
    : { problem: `${method}: ${describeIssue(parsed.issues[0])}` };
}

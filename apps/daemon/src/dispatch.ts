/** Takes a request to its handler, checking in turn that the method exists, the role, and the params. */
import { isMethod, methods, type Request } from "@cueloop/protocol";
import { CueloopError } from "@cueloop/schema";
import { describeIssue } from "@cueloop/schema/internal";
import * as v from "valibot";
import type { Call, Caller, Handlers } from "./handler.ts";
import { assertBrowserMay } from "./web/browser-role.ts";

const OWNER_HINT = "The owner sends daemon.hello with the role owner and the token in owner.token.";
const VERDICT_HINT = "A verdict is the person's to give. Ask them to review the review.";

export function dispatch(
  handlers: Handlers,
  { method, params, requestKey }: Omit<Request, "id">,
  caller: Caller,
): unknown {
  if (!isMethod(method)) {
    throw new CueloopError("unknown_method", `There is no method ${method.slice(0, 100)}.`, {
      hint: "Check its spelling. If it is new, upgrade cueloop and run: cueloop daemon restart",
    });
  }
  if (caller.device !== undefined) assertBrowserMay(method, params);
  const row = methods[method];
  if (row.role === "owner" && caller.role !== "owner") {
    throw new CueloopError(
      "forbidden",
      `Only the owner may call ${method}; this connection is ${caller.role}.`,
      { hint: method === "session.sendMessage" ? VERDICT_HINT : OWNER_HINT },
    );
  }
  const parsed = v.safeParse(row.params, params ?? {}, { abortEarly: true });
  if (!parsed.success)
    throw new CueloopError("invalid_params", `${method}: ${describeIssue(parsed.issues[0])}`);
  // The table pairs each method's params with its handler, which TypeScript cannot follow through a union.
  const handler = handlers[method] as (params: unknown, call: Call) => unknown;
  return handler(parsed.output, { method, caller, requestKey });
}

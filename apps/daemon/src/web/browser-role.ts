/** Holds a paired browser to its role, before a call reaches its handler or another machine. It does no I/O. */
import type { Method } from "@cueloop/protocol";
import { BROWSER_METHODS } from "@cueloop/protocol/internal";
import { CueloopError } from "@cueloop/schema";
import * as v from "valibot";

/** The methods for which the names of the parameters are not enough. */
const VALUE_RULES: Partial<Record<Method, { schema: v.GenericSchema; refused: string }>> = {
  "agent.send": {
    schema: v.object({
      text: v.pipe(
        v.string(),
        v.check((text) => !/^[\s\p{C}]*!/u.test(text)),
      ),
    }),
    refused: "start a prompt with !, which most agents run as a shell command",
  },
  "session.openSource": {
    schema: v.object({
      cwd: v.literal("/"),
      source: v.strictObject({ kind: v.literal("agent"), agent: v.string(), turn: v.optional(v.unknown()) }),
      bindTo: v.optional(
        v.strictObject({ type: v.literal("agent"), agent: v.string(), unless: v.optional(v.unknown()) }),
      ),
    }),
    refused: "open anything but an agent's changes, with / as the folder",
  },
};

export function refuseBrowser(action: string): CueloopError {
  return new CueloopError("forbidden", `A paired browser may not ${action}.`, {
    hint: "A browser reviews and answers. Do this in a terminal.",
  });
}

export function assertBrowserMay(method: Method, params: unknown): void {
  const allowed: readonly PropertyKey[] | undefined = BROWSER_METHODS[method];
  if (!allowed) throw refuseBrowser(`call ${method}`);
  const names = typeof params === "object" && params !== null ? Object.keys(params) : [];
  const stray = names.find((name) => !allowed.includes(name));
  if (stray !== undefined) throw refuseBrowser(`give ${method} the parameter ${stray.slice(0, 100)}`);
  const rule = VALUE_RULES[method];
  if (rule && !v.is(rule.schema, params)) throw refuseBrowser(rule.refused);
}

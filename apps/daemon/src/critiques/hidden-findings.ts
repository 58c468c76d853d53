/** Keeps findings from the agent whose work they are about, and from guests. Only the person passes a finding on. */
import type { ThreadDiscussion } from "@cueloop/schema";
import type { Call, Caller, Handlers } from "../handler.ts";
import { hasVariablesOfOwnAgent } from "../threads/calling-agent.ts";
import type { ThreadService } from "../threads/thread-service.ts";

/** Takes `findings` and `reviewThreads` out of every `discussion` view that such a caller is given. */
export function withFindingsHidden(handlers: Handlers, threads: ThreadService): Handlers {
  function maySee(caller: Caller, id: string): boolean {
    const record = threads.find(id);
    return caller.role === "owner" && !(record && hasVariablesOfOwnAgent(caller, record));
  }

  function hide(result: unknown, caller: Caller): unknown {
    if (Array.isArray(result)) return result.map((each) => hide(each, caller));
    if (typeof result !== "object" || result === null) return result;
    if ("thread" in result) return { ...result, thread: hide(result.thread, caller) };
    const { id, findings, reviewThreads } = result as Partial<ThreadDiscussion>;
    const isHidden = (findings ?? reviewThreads) && id !== undefined && !maySee(caller, id);
    return isHidden ? { ...result, findings: undefined, reviewThreads: undefined } : result;
  }

  const guarded = Object.entries(handlers).map(([method, handler]) => {
    // The table pairs each method's params with its handler, which TypeScript cannot follow through a union.
    const handle = handler as (params: { view?: unknown }, call: Call) => unknown;
    const guard: typeof handle = (params, call) => {
      const result = handle(params, call);
      const { caller } = call;
      if (params.view !== "discussion" || (caller.role === "owner" && !caller.agents?.length)) return result;
      return result instanceof Promise ? result.then((given) => hide(given, caller)) : hide(result, caller);
    };
    return [method, guard];
  });
  return { ...handlers, ...Object.fromEntries(guarded) };
}

import { runAfter } from "@cueloop/config/internal";
import type { TurnEvent, TurnRequest, TurnResult } from "@cueloop/schema";
import { DrivenAgent, type TurnOptions } from "./agent/driven-agent.ts";
import { checkConversationChoice, type PlanOptions, planTurn } from "./plan/plan.ts";
import { loadValidator } from "./structured/reply-schema.ts";

export type RunOptions = TurnOptions & PlanOptions & { onWarning?: (text: string) => void };

/** Runs one Turn in a process of its own, which has ended by the time that this resolves. */
export async function runTurn(request: TurnRequest, options: RunOptions = {}): Promise<TurnResult> {
  const { log } = options;
  const plan = planTurn(request, options);
  if (plan.jsonSchema) await loadValidator(plan.jsonSchema);
  checkConversationChoice(plan);
  if (plan.warning) options.onWarning?.(plan.warning);
  function onEvent(event: TurnEvent): void {
    if (event.type === "session") log?.begin(event, request.prompt);
    options.onEvent?.(event);
  }

  onEvent({ type: "phase", phase: "starting" });
  const agent = await DrivenAgent.start(plan);
  const limit = new AbortController();
  const cancelLimit = runAfter(request.timeoutMs ?? Infinity, () => limit.abort("timeout"));
  try {
    const signal = AbortSignal.any([limit.signal, ...(options.signal ? [options.signal] : [])]);
    const result: TurnResult = await agent.turn(plan, { ...options, signal, onEvent });
    if (result.completionReason === "cancelled" && typeof signal.reason === "string")
      result.completionReason = signal.reason;
    log?.end(result);
    // An interrupted agent stops its tools and closes its transcript, which a killed one may not.
    if (result.isError) await agent.settle();
    return result;
  } finally {
    cancelLimit();
    await agent.close();
  }
}

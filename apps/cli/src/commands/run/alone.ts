/** A Turn with no daemon: the agent is this command's child, and ends with it. */
import { homePaths } from "@cueloop/config";
import { runTurn, TurnLog } from "@cueloop/driver";
import { loadTurnSettings } from "@cueloop/driver/internal";
import type { TurnRequest } from "@cueloop/schema";
import { nameAsViewer } from "../../io/screens.ts";
import type { RunCallbacks, TurnOutcome } from "./outcome.ts";

export async function runAlone(
  request: TurnRequest,
  callbacks: RunCallbacks,
  allowAnyFlag: boolean,
): Promise<TurnOutcome> {
  nameAsViewer();
  const { limits, profiles, warnings } = loadTurnSettings(request);
  for (const warning of warnings) callbacks.warn(warning);
  const log = new TurnLog(homePaths().turns, (text) => callbacks.warn(text));
  const result = await runTurn(request, {
    signal: callbacks.signal,
    onEvent: (event) => callbacks.onEvent(event),
    onWarning: (text) => callbacks.warn(text),
    profiles,
    allowAnyFlag,
    log,
    readyMs: limits.ready_timeout,
    stallMs: limits.stall_timeout,
  });
  await log.prune(limits.log_keep);
  return result;
}

/** A Turn with no daemon: the agent is this command's child, and ends with it. */
import { homePaths } from "@cueloop/config";
import { runTurn, settingsFor, TurnLog } from "@cueloop/driver";
import type { TurnRequest } from "@cueloop/schema";
import type { Outcome, Running } from "./in-daemon.ts";

export async function runAlone(
  request: TurnRequest,
  running: Running,
  allowAnyFlag: boolean,
): Promise<Outcome> {
  const { limits, profiles, warnings } = settingsFor(request);
  for (const warning of warnings) running.warn(warning);
  return runTurn(request, {
    signal: running.signal,
    onEvent: (event) => running.onEvent(event),
    profiles,
    allowAnyFlag,
    log: new TurnLog(homePaths().turns, (text) => running.warn(text)),
    readyMs: limits.ready_timeout,
    stallMs: limits.stall_timeout,
  });
}

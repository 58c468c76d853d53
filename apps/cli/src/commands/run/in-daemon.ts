import { CueloopError, type TurnRequest } from "@cueloop/schema";
import { withDaemon } from "../../connect.ts";
import type { RunCallbacks, TurnOutcome } from "./outcome.ts";

export function runInDaemon(request: TurnRequest, callbacks: RunCallbacks): Promise<TurnOutcome> {
  return withDaemon(async (client) => {
    const { turnId, warnings } = await client.call("turn.start", request);
    for (const warning of warnings) callbacks.warn(warning);
    // A Turn ends with its daemon, so there is no point in connecting again.
    let isLost = false;
    client.onDisconnect(() => {
      isLost = true;
      client.close();
    });
    const cancel = () => void client.call("turn.cancel", { turnId }).catch(() => {});
    callbacks.signal.addEventListener("abort", cancel);
    if (callbacks.signal.aborted) cancel();

    let sessionId: string | undefined;
    try {
      for (;;) {
        const { events, result } = await client.call("turn.read", { turnId }, { timeoutMs: Infinity });
        for (const event of events) {
          if (event.type === "session") sessionId = event.sessionId;
          callbacks.onEvent(event);
        }
        if (!result) continue;
        if (request.jsonSchema && !result.isError && result.structuredOutput === undefined) {
          throw new CueloopError(
            "invalid_state",
            "The running daemon is too old to check a reply against --json-schema.",
            {
              hint: "Run it again after: cueloop daemon restart",
            },
          );
        }
        return result;
      }
    } catch (cause) {
      if (!isLost) throw cause;
      const remedy = sessionId ? `Go on with --resume ${sessionId}.` : "Run it again.";
      throw new CueloopError("disconnected", "The daemon stopped during the turn, and the agent with it.", {
        hint: `${remedy} See why with: cueloop daemon logs`,
        cause,
      });
    }
  });
}

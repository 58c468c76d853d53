import { CueloopError, type TurnEvent, type TurnRequest, type TurnResult } from "@cueloop/schema";
import { withDaemon } from "../../connect.ts";

export type Outcome = Omit<TurnResult, "events">;

export interface Running {
  signal: AbortSignal;
  onEvent(event: TurnEvent): void;
  warn(text: string): void;
}

export function inDaemon(request: TurnRequest, running: Running): Promise<Outcome> {
  return withDaemon(async (client) => {
    const { turnId, warnings } = await client.call("turn.start", request);
    for (const warning of warnings) running.warn(warning);
    // The Turn ended with its daemon. Starting another would only find that out.
    let isLost = false;
    client.onDisconnect(() => {
      isLost = true;
      client.close();
    });
    const cancel = () => void client.call("turn.cancel", { turnId }).catch(() => {});
    running.signal.addEventListener("abort", cancel);
    if (running.signal.aborted) cancel();

    let sessionId: string | undefined;
    try {
      for (;;) {
        const { events, result } = await client.call("turn.read", { turnId }, { timeoutMs: Infinity });
        for (const event of events) {
          if (event.type === "session") sessionId = event.sessionId;
          running.onEvent(event);
        }
        if (result) return result;
      }
    } catch (cause) {
      if (!isLost) throw cause;
      const remedy = sessionId ? `Go on with --resume ${sessionId}.` : "Run it again.";
      throw new CueloopError("disconnected", "The daemon stopped during the Turn, and the agent with it.", {
        hint: `${remedy} See why with: cueloop daemon logs`,
        cause,
      });
    }
  });
}

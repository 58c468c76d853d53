/** What a screen needs of its connection to the daemon. The socket's client and the browser's both have this shape. */
import type { DaemonEvent, LiveEventName, Method, Params, Result } from "@cueloop/protocol";
import type { ViewName } from "@cueloop/schema";

export interface ScreenClient {
  call<M extends Method, V extends ViewName = "full">(
    method: M,
    params: Params<M> & { view?: V },
    options?: { requestKey?: string; timeoutMs?: number },
  ): Promise<Result<M, V>>;
  /** Resolves to the function that stops. `onResume` is called each time that a lost connection is made again. */
  subscribe(
    listener: (event: DaemonEvent) => void,
    options?: { live?: LiveEventName[]; onResume?: () => void },
  ): Promise<() => void>;
  onDisconnect(listener: () => void): () => void;
}

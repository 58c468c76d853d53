/** What a method's handler is given and must return. The types come from the protocol's table. */
import type { AnyResult, DaemonEvent, Method, Role } from "@cueloop/protocol";
import type { ParsedParams } from "@cueloop/protocol/internal";
import type { RunningAgent } from "@cueloop/schema/internal";

/** One connection, or one user of a DaemonCore. */
export interface Caller {
  role: Role;
  author?: string;
  /** The id of a paired browser. It counts as the person, but may call only what `BROWSER_METHODS` lists. */
  device?: string;
  /** What the caller said of its process. */
  pid?: number;
  agents?: RunningAgent[];
  /** Aborted when the caller is gone. */
  readonly left: AbortSignal;
  notify(event: DaemonEvent): void;
}

export interface Call {
  method: Method;
  caller: Caller;
  requestKey?: string;
}

/** A handler for every method, or for every method of one group. */
export type Handlers<Group extends string = string> = {
  [M in Method & `${Group}.${string}`]: (
    params: ParsedParams<M>,
    call: Call,
  ) => AnyResult<M> | Promise<AnyResult<M>>;
};

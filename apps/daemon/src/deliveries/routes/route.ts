/** One way of getting a Message into an agent. */
import type { BoundAgent } from "@cueloop/schema";
import type { Hold } from "@cueloop/schema/internal";
import type { PaneService } from "../../panes/pane-service.ts";

/** What a route has to find an agent with. */
export interface Reach {
  panes: PaneService;
  /** cueloop's home, where hooks leave their reports. */
  home: string;
}

export interface Parcel {
  agent: BoundAgent;
  /** It stands in the text, so it can be looked for later. */
  messageId: string;
  /** May write a file, and so throw. Call it before `commit`. */
  text: () => string;
}

export type RouteOutcome =
  | { type: "arrived" }
  /** Nothing has left, so it is safe to try again. */
  | { type: "held"; hold: Hold }
  /** It may have arrived. */
  | { type: "unconfirmed"; detail: string };

/** The agent turns out not to have this route. Nothing has left, so the next one is tried. */
export interface Absent {
  type: "absent";
  detail: string;
}

export interface Route {
  /** Stored with each attempt. */
  name: string;
  /** The text is typed at the agent's prompt, which may not keep every byte. */
  types?: true;
  reaches(agent: BoundAgent): boolean | Promise<boolean>;
  /** Must call `commit` just before the text leaves, and send nothing if that throws. It gives the attempt's `at`. */
  send(parcel: Parcel, commit: () => string): Promise<RouteOutcome | Absent>;
  /**
   * Settles an attempt whose end was not seen. It never gives the agent the text a second time. It may finish
   * what is half done only if the attempt is `abandoned`: its daemon died, and nobody has been told of it.
   */
  recover(parcel: Parcel, attempt: { at: string; abandoned: boolean }): Promise<RouteOutcome>;
}

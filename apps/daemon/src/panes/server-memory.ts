/** What outlasts the daemon: which tmux servers it watched, and what the person had seen there. */
import { errorMessage } from "@cueloop/schema";
import { AgentStateSchema } from "@cueloop/schema/internal";
import type { Records, Store } from "@cueloop/store";
import * as v from "valibot";
import { RECORD_FORMATS } from "../formats.ts";
import type { Log } from "../log.ts";

const SavedServersSchema = v.array(
  v.object({
    tmuxSocket: v.string(),
    /** By Pane instance, the state in which it was last looked at. */
    seen: v.record(v.string(), AgentStateSchema),
  }),
);
export type SavedServers = v.InferOutput<typeof SavedServersSchema>;

const RECORD = "servers";

/** Its methods never throw, because Panes are worth watching even on a full disk. */
export class ServerMemory {
  readonly #records: Records<SavedServers>;
  readonly #log: Log;
  #written = "[]";

  constructor(store: Store, log: Log) {
    this.#records = store.records("panes", { format: RECORD_FORMATS.panes, schema: SavedServersSchema });
    this.#log = log;
  }

  read(): SavedServers {
    try {
      const servers = this.#records.get(RECORD) ?? [];
      this.#written = JSON.stringify(servers);
      return servers;
    } catch (error) {
      this.#log(`cannot read which tmux servers were watched: ${errorMessage(error)}`);
      return [];
    }
  }

  /** Touches the disk only if something differs. */
  write(servers: SavedServers): void {
    const text = JSON.stringify(servers);
    if (text === this.#written) return;
    this.#written = text;
    try {
      this.#records.put(RECORD, servers);
    } catch (error) {
      this.#log(`cannot save which tmux servers are watched: ${errorMessage(error)}`);
    }
  }
}

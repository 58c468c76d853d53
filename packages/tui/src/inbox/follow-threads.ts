import type { DaemonClient } from "@cueloop/client";
import { errorCode, type ThreadSummary } from "@cueloop/schema";
import { refresher } from "../refresher.ts";

/** Keeps a copy of every Thread's summary. The function that it returns fetches one again, or with no id all. */
export function threadFollower(client: DaemonClient, show: (threads: ThreadSummary[]) => void) {
  let known: Map<string, ThreadSummary> | undefined;
  let needsAll = true;
  const stale = new Set<string>();

  async function fetchOne(id: string): Promise<void> {
    try {
      known?.set(id, await client.call("session.get", { id, view: "summary" }));
    } catch (error) {
      if (errorCode(error) !== "not_found") throw error;
      known?.delete(id);
    }
  }

  const refresh = refresher(async () => {
    const [ids, all] = [[...stale], needsAll];
    stale.clear();
    needsAll = false;
    try {
      if (all)
        known = new Map(
          (await client.call("session.list", { view: "summary" })).map((each) => [each.id, each]),
        );
      else await Promise.all(ids.map(fetchOne));
    } catch (error) {
      needsAll = true;
      throw error;
    }
    show([...(known?.values() ?? [])]);
  });

  return (id?: string) => {
    if (id === undefined) needsAll = true;
    else stale.add(id);
    return refresh();
  };
}

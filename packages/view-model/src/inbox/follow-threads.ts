import type { InboxItem } from "@cueloop/protocol/internal";
import type { ScreenClient } from "../screen/daemon/client.ts";
import { refresher } from "../screen/refresher.ts";

/** Keeps a copy of the inbox's Threads. The returned function fetches one Thread again, or all of them if given no id. */
export function threadFollower(client: ScreenClient, show: (items: InboxItem[]) => void) {
  let known = new Map<string, InboxItem>();
  let needsAll = true;
  const changedIds = new Set<string>();

  async function fetchAll(): Promise<void> {
    const { items } = await client.call("inbox.list", { types: ["thread"], all: true, machines: true });
    known = new Map(items.flatMap((item) => (item.type === "thread" ? [[item.thread.id, item]] : [])));
  }

  async function fetchOne(id: string): Promise<void> {
    const { items } = await client.call("inbox.list", {
      types: ["thread"],
      all: true,
      machines: true,
      threadId: id,
    });
    if (items[0]) known.set(id, items[0]);
    else known.delete(id);
  }

  const refresh = refresher(async () => {
    const fetches = needsAll ? [fetchAll()] : [...changedIds].map(fetchOne);
    changedIds.clear();
    needsAll = false;
    try {
      await Promise.all(fetches);
    } catch (error) {
      needsAll = true;
      throw error;
    }
    show([...known.values()]);
  });

  return (id?: string) => {
    if (id === undefined) needsAll = true;
    else changedIds.add(id);
    return refresh();
  };
}

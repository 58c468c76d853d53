/** The inbox's items, kept current for as long as the page is open, and what the person has picked among them. */
import type { InboxItem } from "@cueloop/protocol/internal";
import { errorCode } from "@cueloop/schema";
import {
  arrangeInbox,
  filterEntries,
  followInbox,
  type InboxEntry,
  inboxEntry,
  type InboxList,
  needsPerson,
  ownersAmong,
  serverWarnings,
  withDistinctNames,
} from "@cueloop/view-model/internal";
import { computed, signal } from "@preact/signals";
import { daemon } from "../connection/index.ts";
import { agentPath, reviewPath } from "../routes.ts";
import { errorText } from "../ui/notice.tsx";

const lists = signal<Partial<Record<InboxItem["type"], InboxEntry[]>>>({});
const status = signal<Omit<InboxList, "items">>({});
const failure = signal<string>();

export const entries = computed(() => withDistinctNames(Object.values(lists.value).flat()));
export const isLoaded = computed(() => {
  const { pane, thread, conversation, agent } = lists.value;
  return Boolean(pane && thread && conversation && agent);
});
export const warnings = computed(() => {
  const { servers = [], warnings: ofMachines = [] } = status.value;
  return [...new Set([...serverWarnings(servers), ...ofMachines, ...(failure.value ? [failure.value] : [])])];
});
export const waitingCount = computed(
  () => entries.value.filter((entry) => needsPerson(entry) && !entry.isDismissed).length,
);
export const ownerOf = computed(() => ownersAmong(entries.value));

export const filter = signal("");
export const shown = computed(() => arrangeInbox(filterEntries(entries.value, filter.value)));

/** Returns the id of the entry's Thread or agent, as its address has it. */
export function idOf({ item, key }: InboxEntry): string {
  return item.type === "thread" ? item.thread.id : (item.agentId ?? key);
}

export function pathOf(entry: InboxEntry): string {
  return (entry.item.type === "thread" ? reviewPath : agentPath)(idOf(entry));
}

export const entryWithId = (id: string | undefined) => entries.value.find((entry) => idOf(entry) === id);

export function startInbox(): void {
  function fail(error: unknown): void {
    // The frame already says when the connection is lost or refused.
    if (daemon.status.peek().type === "connected" && errorCode(error) !== "disconnected")
      failure.value = errorText(error);
  }
  // A browser that is no longer let in keeps nothing of the inbox, not even the count in its title.
  daemon.status.subscribe(({ type }) => type === "refused" && (lists.value = {}));
  followInbox(daemon, {
    server: { defaultServer: true },
    show(type, { items, servers, warnings: ofMachines }) {
      const before = status.peek();
      status.value = { servers: servers ?? before.servers, warnings: ofMachines ?? before.warnings };
      lists.value = { ...lists.peek(), [type]: items.map(inboxEntry) };
      failure.value = undefined;
    },
    fail,
  }).catch(fail);
}

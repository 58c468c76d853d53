/** Finds the agent that each review belongs to, by the Thread's Binding. */
import type { InboxItem } from "@cueloop/protocol/internal";
import type { BoundAgent } from "@cueloop/schema";
import type { InboxEntry } from "./entries.ts";

/** Returns a function that gives a review's agent, or undefined when that is not among the entries. */
export function ownersAmong(entries: InboxEntry[]): (entry: InboxEntry) => InboxEntry | undefined {
  const agents = new Map(
    entries.flatMap((entry) =>
      addressesOf(entry.item).map((address) => [onMachine(entry.item, address), entry]),
    ),
  );
  return ({ item }) => {
    const bound = item.type === "thread" && agents.size > 0 ? item.thread.agent : undefined;
    return (
      bound &&
      addressesIn(bound)
        .map((address) => agents.get(onMachine(item, address)))
        .find(Boolean)
    );
  };
}

/** Whether a Binding on the item's own machine names the item's agent. */
export function isBoundAgent(item: InboxItem, bound: BoundAgent): boolean {
  return addressesIn(bound).some((address) => addressesOf(item).includes(address));
}

/** Two machines give out the same process ids. */
const onMachine = ({ machine = "" }: InboxItem, address: string) => `${machine} ${address}`;

function addressesOf(item: InboxItem): string[] {
  switch (item.type) {
    case "pane": {
      const { instance, agent, agentPid } = item.pane;
      // An agent that has hidden its pane from its own commands is bound by its process.
      return [`pane ${instance}`, ...addressesIn({ ...agent, pid: agentPid })];
    }
    case "conversation":
      return [`run ${item.agentId}`, `session ${item.conversation.id}`];
    case "agent":
      return item.binding ? addressesIn(item.binding) : [];
    case "thread":
      return [];
  }
}

function addressesIn({ kind, pane, run, herdr, pid, sessionId }: BoundAgent): string[] {
  if (pane) return [`pane ${pane.instance}`];
  const session = sessionId === undefined ? [] : [`session ${sessionId}`];
  if (run) return [`run ${run.agentId}`, ...session];
  if (herdr) return [`herdr ${herdr.socketPath} ${herdr.terminalId}`];
  return pid === undefined ? session : [...session, `process ${kind} ${pid}`];
}

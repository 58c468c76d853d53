/** Finds an agent or a Thread by its id, on this machine or another, without waiting for anything. */
import type { ThreadSummary } from "@cueloop/schema";
import { machineOfId } from "@cueloop/schema/internal";
import type { AgentRegistry } from "../../agents/registry.ts";
import type { MachineService } from "../../machines/machine-service.ts";
import type { ThreadService } from "../../threads/thread-service.ts";
import type { Lookup } from "./notices.ts";

export function lookupIn(agents: AgentRegistry, threads: ThreadService, machines: MachineService): Lookup {
  const mirrorOf = (id: string) => machines.get(machineOfId(id) ?? "")?.machine.mirror;
  return {
    agentState(id) {
      const mirror = mirrorOf(id);
      if (mirror?.isStale) return "unknown";
      // A notice has its Pane's state, which the mirror fetches at another moment than the agent's.
      const item = mirror?.agentItems.find(({ agentId }) => agentId === id);
      if (item?.type === "pane") return item.pane.state;
      return (mirror?.agents ?? agents.list()).find((agent) => agent.id === id)?.state;
    },
    thread(id) {
      const mirror = mirrorOf(id);
      if (mirror)
        return mirror.isStale
          ? "unknown"
          : mirror.threadItems().find(({ thread }) => thread.id === id)?.thread;
      return threads.isStored(id)
        ? (threads.present(threads.get(id), "summary") as ThreadSummary)
        : undefined;
    },
  };
}

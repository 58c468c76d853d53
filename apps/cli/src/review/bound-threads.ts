import type { DaemonClient } from "@cueloop/client";
import type { Binding } from "@cueloop/schema";

export type HarnessSession = Pick<Binding, "harness" | "harnessSessionId">;

/** The Threads that answer to one session of an agent, each with its Binding. */
export async function boundThreads(client: DaemonClient, { harness, harnessSessionId }: HarnessSession) {
  const bindings = await client.call("harness.bindingsForSession", { harness, harnessSessionId });
  return Promise.all(
    bindings.map(async (binding) => ({
      binding,
      thread: await client.call("session.get", { id: binding.threadId, view: "summary" }),
    })),
  );
}

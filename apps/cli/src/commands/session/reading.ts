/** The verbs that change nothing. */
import { parseDuration } from "@cueloop/config/internal";
import { CueloopError } from "@cueloop/schema";
import { THREAD_STATUSES } from "@cueloop/schema/internal";
import { command } from "../../command.ts";
import { printJson, warn } from "../../io/output.ts";
import { waitWithin } from "../../review/timed-wait.ts";
import { threadIdOf } from "../../review/thread-name.ts";
import { connectAs, printCall, READ_FLAGS, ROLE_FLAGS } from "./call.ts";

export const get = command({
  summary: "Print a review",
  args: ["REVIEW"],
  flags: READ_FLAGS,
  examples: ["cueloop session get $id --view discussion"],
  run: ({ flags, args: [name = ""] }) =>
    connectAs(flags, async (client) => {
      const id = await threadIdOf(client, name);
      const thread = await client.call("session.get", { id, view: flags.view ?? "full" });
      printJson(thread);
      if (thread.artifact.type !== "diff") return;
      // The full view has no field that says so.
      const { stale } = await client.call("session.get", { id, view: "summary" });
      if (stale) warn(`The diff is out of date. ${stale.detail}`, stale.hint);
    }),
});

export const list = command({
  summary: "Print the reviews, oldest first",
  flags: {
    status: { value: "STATUS", choices: THREAD_STATUSES, help: "only those with this status" },
    ...READ_FLAGS,
  },
  examples: ["cueloop session list --status pending --view summary"],
  run: ({ flags }) =>
    printCall(flags, "session.list", {
      filter: { status: flags.status },
      machines: true,
    }),
});

export const wait = command({
  summary: "Wait for the verdict; exit 0 with or without one",
  args: ["REVIEW"],
  flags: { "timeout-ms": { value: "MS", help: "how long to wait (60000)" }, ...ROLE_FLAGS },
  examples: ["cueloop session wait $id --timeout-ms 5000"],
  async run({ flags, args: [name = ""] }) {
    const timeoutMs = parseDuration("--timeout-ms", flags["timeout-ms"] ?? "60000", "ms");
    const { waitForVerdict } = await import("../../review/verdict.ts");
    const result = await waitWithin(
      timeoutMs,
      async (client, leftMs) => waitForVerdict(client, await threadIdOf(client, name), leftMs),
      { role: flags.role, author: flags.author },
    );
    if (result?.type !== "resolved") return printJson({ status: "pending" });
    printJson({ status: "resolved", allow: result.message.outcome === "approved", message: result.message });
  },
});

export const events = command({
  summary: "Print a review's events as they happen, one a line",
  args: ["REVIEW"],
  details: "Exits 1 if the daemon goes away.",
  flags: {
    once: { help: "exit after the first" },
    ready: { help: 'print {"ready":true} once it is listening' },
    ...ROLE_FLAGS,
  },
  examples: ["cueloop session events $id --once"],
  run: ({ flags, args: [name = ""] }) =>
    connectAs(flags, async (client) => {
      const id = await threadIdOf(client, name);
      await client.call("session.get", { id, view: "summary" });
      await new Promise<void>((resolve, reject) => {
        client.onDisconnect(() => {
          client.close();
          reject(new CueloopError("disconnected", "The daemon went away.", { hint: "Run this again." }));
        });
        let done = false;
        const listening = client.subscribe((event) => {
          if (event.sessionId !== id || done) return;
          printJson(event, 0);
          done = flags.once ?? false;
          if (done) resolve();
        });
        listening.then(() => flags.ready && printJson({ ready: true }, 0), reject);
      });
    }),
});

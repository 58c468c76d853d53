import { homePaths } from "@cueloop/config";
import { storedMachineNames } from "@cueloop/daemon/internal";
import type { Machine } from "@cueloop/protocol/internal";
import { command } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { print, printJson, say } from "../../io/output.ts";
import { withProgress } from "../../io/progress.ts";
import { table } from "../../io/table.ts";

/** Most links connect or fail within this time. One that hangs is listed as it stands. */
const RETRY_MS = 3000;

function rowsOf({ name, status }: Machine): string[][] {
  if (status.type === "connecting") return [[name, status.type, ""]];
  if (status.type === "connected") return [[name, status.type, `cueloop ${status.version}`]];
  return [
    [name, status.type, status.message],
    ["", "", status.hint],
  ];
}

export const list = command({
  summary: "List the machines, and say how each link stands",
  details: "A link that is down is tried again first.",
  flags: { json: { help: "print machines, each with name, sshArgs and status" } },
  examples: ["cueloop machines list --json"],
  async run({ flags }) {
    const result = await withDaemon((client) =>
      withProgress("Connecting", () => client.call("machines.list", { retryMs: RETRY_MS })),
    );
    if (flags.json) return printJson(result);
    if (result.machines.length === 0)
      return say("There are no other machines. Add one with: cueloop machines add NAME");
    print(table(result.machines.flatMap(rowsOf)));
  },
});

export const remove = command({
  summary: "Forget a machine",
  details: "Its daemon, agents and reviews stay as they are.",
  args: ["NAME"],
  offers: () => storedMachineNames(homePaths().store),
  flags: { json: { help: "print removed, which is its name" } },
  examples: ["cueloop machines remove devbox"],
  async run({ flags, args: [name = ""] }) {
    await withDaemon((client) => client.call("machines.remove", { name }));
    return flags.json ? printJson({ removed: name }) : say(`Removed ${name}. Nothing was changed there.`);
  },
});

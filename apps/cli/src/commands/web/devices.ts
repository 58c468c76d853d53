import type { WebDevice } from "@cueloop/protocol/internal";
import { command } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { print, printJson, say } from "../../io/output.ts";
import { table } from "../../io/table.ts";

function rowOf({ id, name, address, lastSeenAt, isConnected, getsPush }: WebDevice): string[] {
  const seen = isConnected ? "connected" : `last seen ${lastSeenAt.slice(0, 16).replace("T", " ")} UTC`;
  return [id, name, address, seen, getsPush ? "gets notifications" : ""];
}

export const devices = command({
  summary: "List the paired browsers",
  flags: {
    json: {
      help: "print devices, each with id, name, address, pairedAt, lastSeenAt, isConnected and getsPush",
    },
  },
  examples: ["cueloop web devices"],
  async run({ flags }) {
    const result = await withDaemon((client) => client.call("web.devices", {}));
    if (flags.json) return printJson(result);
    if (result.devices.length === 0) return say("No browser is paired. Pair one with: cueloop web");
    print(table(result.devices.map(rowOf)));
  },
});

export const revoke = command({
  summary: "Unpair a browser, and end its connection",
  details:
    "DEVICE is an id from cueloop web devices, or all, which also cancels the links that have not been used.",
  args: ["DEVICE"],
  offers: () => ["all"],
  flags: { json: { help: "print revoked, which lists the ids" } },
  examples: ["cueloop web revoke 3fa91c07", "cueloop web revoke all"],
  async run({ flags, args: [device = ""] }) {
    const result = await withDaemon((client) => client.call("web.revoke", { device }));
    if (flags.json) return printJson(result);
    say(result.revoked.length === 0 ? "No browser was paired." : `Revoked ${result.revoked.join(", ")}.`);
  },
});

export const stop = command({
  summary: "Stop serving the browser's inbox",
  details: "It forgets the addresses that you named. The browsers stay paired for the next cueloop web.",
  flags: { json: { help: "print wasOn" } },
  examples: ["cueloop web stop"],
  async run({ flags }) {
    const result = await withDaemon((client) => client.call("web.stop", {}));
    return flags.json ? printJson(result) : say(result.wasOn ? "The web is off." : "The web was not on.");
  },
});

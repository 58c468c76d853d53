import { command } from "../command.ts";
import { add } from "./machines/add.ts";
import { bridge } from "./machines/bridge.ts";
import { list, remove } from "./machines/list.ts";

export const machines = command({
  ...list,
  summary: "Bring the agents and reviews of other machines here, over ssh",
  details:
    "With no verb, it lists them. Each machine runs its own daemon, and your own ssh is the only link to it.",
  verbs: { list, add, remove, bridge },
  examples: ["cueloop machines add devbox", "cueloop machines"],
});

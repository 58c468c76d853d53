import { command } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { awaitVerdict, TIMEOUT_FLAG, timeoutOf } from "../verdict.ts";

export const wait = command({
  summary: "Wait for a Thread's verdict and print the feedback",
  args: ["ID"],
  details:
    "Exits 0 if it was approved and 3 if changes were requested. It carries on if the daemon restarts.",
  flags: TIMEOUT_FLAG,
  examples: ['cueloop wait "$(cueloop diff --no-tui)" --timeout 10m'],
  run({ flags, args: [id = ""] }) {
    const timeoutMs = timeoutOf(flags);
    return withDaemon((client) => awaitVerdict(client, id, timeoutMs));
  },
});

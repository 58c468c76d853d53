import { command } from "../command.ts";
import { EXIT } from "../command-line/exit-codes.ts";
import { printJson } from "../io/output.ts";
import { waitWithin } from "../review/timed-wait.ts";
import { threadIdOf } from "../review/thread-name.ts";
import { TIMEOUT_FLAG, timeoutOf } from "../command-line/timeout.ts";
import { printVerdict } from "../review/verdict.ts";

export const wait = command({
  summary: "Wait for a review's verdict and print the feedback",
  args: ["REVIEW"],
  details:
    "Exits 0 if it was approved and 3 if changes were requested. It carries on if the daemon restarts.\n" +
    "In an agent it also ends, with exit code 1, when a failed check goes back to that agent. That is no verdict.",
  flags: {
    ...TIMEOUT_FLAG,
    json: { help: "print id, status, and then outcome, message and earlier messages" },
  },
  examples: ['cueloop wait "$(cueloop diff --no-tui)" --timeout 10m'],
  async run({ flags: { json, ...flags }, args: [name = ""] }) {
    const code = await waitWithin(timeoutOf(flags), async (client, timeoutMs) =>
      printVerdict(client, await threadIdOf(client, name), { timeoutMs, json }),
    );
    if (code === undefined && json) printJson({ id: name, status: "pending" });
    return code ?? EXIT.timedOut;
  },
});

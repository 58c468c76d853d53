import { printableLine } from "@cueloop/schema";
import { command } from "../command.ts";
import { EXIT } from "../command-line/exit-codes.ts";
import { print, printJson } from "../io/output.ts";
import { table } from "../io/table.ts";
import { withProgress } from "../io/progress.ts";

export const doctor = command({
  summary: "Check the installation, and say how to mend what is wrong",
  details:
    "It checks Node, git, tmux, the daemon, permissions, the store, the settings and their checks, agents, their hooks and\n" +
    "sandboxes, and the links to other machines. It changes nothing and starts no daemon.\n" +
    "A problem makes it exit 1; a warning does not.",
  flags: { json: { help: "print ok, and findings with check, status, message and remedy" } },
  examples: ["cueloop doctor", "cueloop doctor --json"],
  async run({ flags }) {
    const findings = await withProgress("Checking", async () =>
      (await import("./doctor/checks.ts")).examine(),
    );
    const ok = findings.every(({ status }) => status !== "problem");
    const rows = findings.flatMap(({ status, check, message, remedy }) => [
      [status, check, printableLine(message)],
      ...(remedy ? [["", "", printableLine(remedy)]] : []),
    ]);
    if (flags.json) printJson({ ok, findings });
    else print(table(rows));
    return ok ? EXIT.success : EXIT.failure;
  },
});

import { setTimeout as sleep } from "node:timers/promises";
import type { DaemonClient } from "@cueloop/client";
import type { Finding } from "@cueloop/schema/internal";
import { critiqueStatus, findingPlace, findingsInOrder } from "@cueloop/view-model/internal";
import { command, type ExitCode, usageError } from "../command.ts";
import { EXIT } from "../command-line/exit-codes.ts";
import { withDaemon } from "../connect.ts";
import { print, printJson, say, warn } from "../io/output.ts";
import { callerEnvironment } from "../review/sources.ts";
import { threadIdOf } from "../review/thread-name.ts";

/** A critic takes seconds to minutes. Asking again also works across a restart and on another machine. */
const POLL_MS = 250;
const EXIT_BY_REASON: Record<string, number> = { "needs-input": EXIT.personNeeded, timeout: EXIT.timedOut };

export const critique = command({
  summary: "Have another agent read a diff or a plan, and print what it finds",
  args: ["REVIEW"],
  details:
    "The critic can only read. Its findings show in the review, and reach the author only if you accept them.\n" +
    "Ctrl-C leaves the critique running. Exits 0 if the critic gave a valid reply, with or without findings,\n" +
    "4 if it met a dialog, 124 if it timed out, and 1 if it failed in another way.",
  flags: {
    agent: {
      value: "KIND",
      help: "the critic; by default an installed agent of another kind than the author",
    },
    focus: { value: "TEXT", help: "what it should look at above all" },
    "no-wait": { help: "start it and return" },
    stop: { help: "end the critique that is running" },
    json: { help: "print critique and findings" },
  },
  examples: ["cueloop critique $id", 'cueloop critique $id --agent codex --focus "The locking"'],
  run({ flags: { agent, focus, stop, json = false, "no-wait": noWait }, args: [name = ""] }) {
    if (stop && (agent ?? focus ?? noWait) !== undefined)
      throw usageError(
        "--stop does not go with --agent, --focus or --no-wait.",
        "Stop it first, and then start another.",
      );
    return withDaemon(async (client) => {
      const id = await threadIdOf(client, name);
      if (stop) {
        const result = await client.call("session.stopCritique", { id });
        return json
          ? printJson(result)
          : say(result.stopped ? "The critique is stopped." : "No critique is running.");
      }
      const started = await client.call("session.critique", { id, agent, focus, env: callerEnvironment() });
      if (started.state === "running") {
        say(`${started.critic} is reading round ${started.revision}.`);
        process.on("SIGINT", () => {
          say(`\nThe critique goes on. To end it, run: cueloop critique ${id} --stop`);
          process.exit(EXIT.interrupted);
        });
      }
      return report(client, id, { json, waits: !noWait });
    });
  },
});

async function report(
  client: DaemonClient,
  id: string,
  { json, waits }: { json: boolean; waits: boolean },
): Promise<ExitCode> {
  const read = () => client.call("session.findings", { id });
  let result = await read();
  for (; waits && result.critique?.state === "running"; result = await read()) await sleep(POLL_MS);

  const { critique: run, findings } = result;
  if (json) printJson(result);
  const status = run && critiqueStatus({ critique: run, revision: run.revision });
  if (!status || run.state === "running") return EXIT.success;
  if (run.failure) {
    warn(status.text, status.details.join("\n"));
    return EXIT_BY_REASON[run.failure.reason] ?? EXIT.failure;
  }
  const proposed = findingsInOrder(findings.filter((finding) => finding.status === "proposed"));
  if (json) return status.details.forEach((line) => say(line));
  print([...proposed.map(describe), status.text, ...status.details].join("\n"));
  if (proposed.length > 0) say(`Accept or dismiss them in the review: cueloop ${id}`);
}

const describe = (finding: Finding) =>
  `${finding.id}  ${finding.severity}  ${findingPlace(finding)}\n${finding.body.replace(/^/gm, "    ")}\n`;

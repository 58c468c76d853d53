import type { DaemonClient } from "@cueloop/client";
import { CueloopError, printable, printableLine } from "@cueloop/schema";
import type { CheckResult } from "@cueloop/schema/internal";
import { CHECK_STATUSES, describeCheck, isCheckUnderWay } from "@cueloop/view-model/internal";
import { EXIT } from "../command-line/exit-codes.ts";
import { command, usageError } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { print, printJson, warn } from "../io/output.ts";
import { startProgress } from "../io/progress.ts";
import { threadIdOf } from "../review/thread-name.ts";

/** The progress line names the check that is running, so the daemon is asked this often. */
const ASK_EVERY_MS = 2000;

export const check = command({
  summary: "Run a review's checks, or allow those that a repository proposes",
  args: ["[REVIEW]"],
  details:
    "Checks are the [[checks]] of your settings. They run by themselves on each round of a diff, in its work tree.\n" +
    "Exits 0 only if all passed. The daemon runs them, so they go on after Ctrl-C.",
  flags: {
    last: { help: "run nothing, and give the results that the review has, once they are all there" },
    stop: { help: "end the checks that are under way" },
    allow: { help: "show the checks in this repository's .cueloop/config.toml, and allow exactly those" },
    revoke: { help: "take back what --allow has allowed in this repository" },
    yes: { short: "y", help: "with --allow, do not ask first" },
    json: { help: "print checks, each with name, status and output" },
  },
  examples: ['cueloop check "$(cueloop diff --no-tui)"', "cueloop check --allow"],
  async run({ flags, args: [name] }) {
    const modes = (["last", "stop", "allow", "revoke"] as const).filter((mode) => flags[mode]);
    if (modes.length > 1)
      throw usageError(`--${modes.join(" and --")} do not go together.`, "Give one of them.");
    if (flags.allow || flags.revoke) return (await import("./check/allow.ts")).allowChecks(name, flags);
    if (name === undefined)
      throw usageError(
        "REVIEW is missing.",
        'To check the work tree, run: cueloop check "$(cueloop diff --no-tui)"',
      );

    return withDaemon(async (client) => {
      const id = await threadIdOf(client, name);
      if (flags.stop) await client.call("session.stopChecks", { id });
      else if (!flags.last)
        await client.call("session.runChecks", { id, env: process.env as Record<string, string> });
      const checks = await finishedChecks(client, id);
      if (flags.json) printJson({ checks: checks.map(toJson) });
      else if (checks.length > 0) print(checks.map(toText).join("\n"));
      if (flags.stop) return EXIT.success;
      if (checks.length === 0) {
        const { warnings } = await client.call("session.proposedChecks", { id });
        for (const warning of warnings) warn(warning);
        throw noChecks();
      }
      return checks.every(({ status }) => status === "passed") ? EXIT.success : EXIT.failure;
    });
  },
});

async function finishedChecks(client: DaemonClient, id: string): Promise<CheckResult[]> {
  let { checks } = await client.call("session.checks", { id });
  const stopProgress = startProgress(() => {
    const running = checks.find(({ status }) => status === "running");
    return running ? `Running ${printableLine(running.name)}` : "Starting the checks";
  });
  try {
    while (checks.some(isCheckUnderWay))
      ({ checks } = await client.call("session.checks", { id, waitMs: ASK_EVERY_MS }));
    return checks;
  } finally {
    stopProgress();
  }
}

/** To a script, a result for other files is an `error`. A check that printed nothing has the reason as its output. */
function toJson(result: CheckResult) {
  const { status, output, detail = "" } = result;
  const outOfDate = status === "out-of-date";
  return { ...result, status: outOfDate ? "error" : status, output: output || detail, outOfDate };
}

function toText(result: CheckResult): string {
  const { name, status, command: text, output, detail } = result;
  const heading = `${CHECK_STATUSES[status].mark} ${printableLine(name)}: ${describeCheck(result)}`;
  if (status === "passed") return heading;
  const body = [detail, text && `$ ${text}`, output.trimEnd()].filter(Boolean).join("\n");
  return `${heading}\n${printable(body).replace(/^(?=.)/gm, "  ")}`;
}

function noChecks(): CueloopError {
  return new CueloopError("not_found", "This review has no checks.", {
    hint: "Add a [[checks]] table with a name and a command to your settings, with no repos that leaves this one out. cueloop config names their file.",
  });
}

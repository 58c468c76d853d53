/** Shows the checks that a repository proposes, and allows exactly the ones that were shown. */
import { isatty } from "node:tty";
import { formatDuration } from "@cueloop/config/internal";
import type { CheckProposal } from "@cueloop/protocol/internal";
import { CueloopError, printable, printableLine } from "@cueloop/schema";
import { EXIT } from "../../command-line/exit-codes.ts";
import type { ExitCode } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { callingAgents } from "../../environment/calling-agents.ts";
import { askYesOrNo } from "../../io/ask.ts";
import { print, printJson, say, warn } from "../../io/output.ts";
import { threadIdOf } from "../../review/thread-name.ts";

export function allowChecks(
  threadName: string | undefined,
  { revoke, yes, json }: { revoke?: boolean; yes?: boolean; json?: boolean },
): Promise<ExitCode> {
  return withDaemon(async (client) => {
    const place =
      threadName === undefined ? { cwd: process.cwd() } : { id: await threadIdOf(client, threadName) };
    if (revoke) {
      const left = await client.call("session.allowChecks", { ...place, proposalId: null });
      return json
        ? printJson(left)
        : print(`No check that ${printableLine(left.root)} proposes is allowed now.`);
    }

    const proposal = await client.call("session.proposedChecks", place);
    const { root, checks, proposalId, warnings } = proposal;
    for (const warning of warnings) warn(warning);
    if (checks.length === 0) {
      throw new CueloopError("not_found", `${printableLine(root)} proposes no checks.`, {
        hint: "A repository lists them as [[checks]] in .cueloop/config.toml. Those in your own settings need no allowing.",
      });
    }
    if (!json) print(describe(proposal));
    const isNew = checks.some(({ isAllowed }) => !isAllowed);
    if (isNew && !yes && !json && isatty(0) && isatty(2) && (await callingAgents()).length === 0) {
      const answer = await askYesOrNo("Allow them?");
      if (!answer) {
        say("Nothing was allowed.");
        return answer === undefined ? EXIT.interrupted : EXIT.failure;
      }
    }
    const allowed = await client.call("session.allowChecks", { ...place, proposalId });
    return json
      ? printJson(allowed)
      : say("Allowed until their text changes. To take that back, run: cueloop check --revoke");
  });
}

function describe({ root, checks }: CheckProposal): string {
  const entries = checks.map(({ name, command, timeoutMs, returns, isAllowed }) => {
    const facts = [
      isAllowed ? "already allowed" : "new or changed",
      `up to ${formatDuration(timeoutMs)}`,
      returns && "a failure goes back to the agent",
    ];
    // Each line of a command has a bar, so that none of them can pass for a heading.
    return `${printableLine(name)} (${facts.filter(Boolean).join(", ")})\n${printable(command).replace(/^/gm, "  | ")}`;
  });
  return [
    `${printableLine(root)} proposes these checks:`,
    ...entries,
    "They run as you on each round, outside any agent's sandbox.\nSo do the scripts that they call.",
  ].join("\n\n");
}

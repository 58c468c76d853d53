/** Names the checks in the settings. It runs none of them. */
import { DaemonClient, pingDaemon } from "@cueloop/client";
import { loadSettings } from "@cueloop/config/settings";
import { counted, type Finding, ok, warning } from "./finding.ts";

const namesOf = (checks: { name: string }[]) => checks.map(({ name }) => name).join(", ");

export async function checkReviewChecks(): Promise<Finding[]> {
  const cwd = process.cwd();
  const { settings, proposedChecks = [] } = loadSettings({ cwd });
  const own = settings.checks ?? [];
  const findings = own.length > 0 ? [ok(`${counted(own.length, "check")} of your own: ${namesOf(own)}`)] : [];
  if (proposedChecks.length === 0)
    return own.length > 0 ? findings : [ok("None. Add them as [[checks]] in the settings.")];

  const proposes = `This repository proposes: ${namesOf(proposedChecks)}.`;
  // Only the daemon knows what is allowed, and the doctor does not start one.
  const client = (await pingDaemon()) && (await DaemonClient.connect());
  if (!client) return [...findings, ok(`${proposes} To see which are allowed, run: cueloop check --allow`)];
  const { checks } = await client.call("session.proposedChecks", { cwd }).finally(() => client.close());
  const waiting = checks.filter(({ isAllowed }) => !isAllowed);
  return [
    ...findings,
    waiting.length > 0
      ? warning(
          `${proposes} Not allowed: ${namesOf(waiting)}.`,
          "To read them and allow them, run: cueloop check --allow",
        )
      : ok(`${proposes} All are allowed.`),
  ];
}

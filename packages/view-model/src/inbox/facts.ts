/** What is said of the item under the cursor. */
import type { Agent, ThreadSummary } from "@cueloop/schema";
import { machineOfId } from "@cueloop/schema/internal";
import { critiqueStatus } from "../critique/words.ts";
import { checksInOrder, describeEachCheck, describeReturns } from "../checks/words.ts";
import { age, branchName, OUTCOME_WORDS, plural } from "../text/words.ts";
import { agentName, deliveryStatus } from "../verdict/delivery-status.ts";

export function threadFacts(thread: ThreadSummary, nowMs: number): [name: string, fact: string][] {
  const { workspace, artifact, revision, openComments, message, awaited, agent, hold, aftermath } = thread;
  const verdict = message
    ? `${OUTCOME_WORDS[message.outcome]} ${age(message.sentAt, nowMs)} ago, ${deliveryStatus(thread).line}`
    : `none yet${awaited ? "; an agent is waiting for it" : ""}`;
  const critique = critiqueStatus(thread);
  const facts = [
    [artifact.type, `round ${revision}, ${plural(openComments, "open comment")}`],
    ["outdated", thread.stale?.detail],
    ["critique", critique && [critique.text, ...critique.details].join(" ")],
    ...checkFacts(thread),
    ["verdict", verdict],
    ["feedback", (hold ?? aftermath) && deliveryStatus(thread).sentence],
    ["agent", agent && agentName(agent)],
    ["machine", machineOfId(thread.id)],
    ["in", workspace.repoRoot],
    ["branch", branchName(workspace)],
    ["opened", `${age(thread.createdAt, nowMs)} ago`],
  ] as const;
  return facts.flatMap(([name, fact]) => (fact ? [[name, fact]] : []));
}

const PLACES: Record<string, string> = {
  process: "in a terminal that cueloop cannot see",
  wrap: "in its own terminal, under cueloop wrap",
};

export function whereAgentRuns({ host, pid }: Agent): string {
  const place = PLACES[host] ?? `in ${host}`;
  return `It runs ${place}${pid === null ? "" : `, as process ${pid}`}.`;
}

/** Gives the status of every check, and under that the last lines of the one that matters most. */
function checkFacts({ checks }: ThreadSummary): [name: string, fact: string | undefined][] {
  if (!checks) return [];
  const excerpt = checksInOrder(checks.results)[0]?.excerpt ?? "";
  return [
    ["checks", describeEachCheck(checks)],
    ...excerpt.split("\n").map((line, index): [string, string] => [index === 0 ? "output" : "", line]),
    ["returned", describeReturns(checks)],
  ];
}

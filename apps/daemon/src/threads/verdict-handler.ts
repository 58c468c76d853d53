/** `session.sendMessage`, with the checks that need the outside world: who is calling, and whether the diff is current. */
import { loadSettings } from "@cueloop/config/settings";
import type { ParsedParams } from "@cueloop/protocol/internal";
import * as review from "@cueloop/review/internal";
import { CueloopError } from "@cueloop/schema";
import type { Origin } from "@cueloop/schema/internal";
import { cannedBodies, cannedComments } from "@cueloop/view-model/internal";
import type { Caller, Handlers } from "../handler.ts";
import { evidenceOf } from "./calling-agent.ts";
import type { LiveDiffs } from "../sources/live-diffs.ts";
import type { ThreadService } from "./thread-service.ts";

type Verdict = ParsedParams<"session.sendMessage">;

export function verdictHandler(
  threads: ThreadService,
  liveDiffs: LiveDiffs,
): Handlers["session.sendMessage"] {
  /** Captures the diff once more, and throws if that fails. */
  async function assertCurrent(id: string): Promise<void> {
    const stale = await liveDiffs.checkForApproval(id);
    if (!stale) return;
    const override = `To approve it as it was, run: cueloop session send-message ${id} --outcome approved --allow-stale`;
    throw new CueloopError(
      "invalid_state",
      `The diff is out of date, so it is not approved. ${stale.detail}`,
      {
        hint: [stale.hint, override].filter(Boolean).join(" "),
      },
    );
  }

  return (verdict, call) => {
    const { id, view, via, outcome, allowStale } = verdict;
    const { caller } = call;
    const origin: Origin = { via, pid: caller.pid, agent: caller.agents?.[0]?.kind };
    const store = () =>
      threads.changeAndPresent(call, view, (context) => {
        const record = threads.get(id);
        const actionBodies = actionBodiesFor(record, verdict);
        return review.sendMessage(record, { ...verdict, actionBodies, origin }, context);
      });
    if (threads.isRetry(call)) return store();

    const record = threads.get(id);
    const checksCaller = review.ownAgents(record).length > 0 && caller.pid !== undefined;
    const checksDiff = outcome === "approved" && !allowStale && liveDiffs.needsCheck(record);
    async function checkAndStore() {
      if (checksCaller) await assertNotOwnAgent(record, verdict, caller);
      if (checksDiff) await assertCurrent(id);
      return store();
    }
    // With nothing to wait for, the verdict is stored before the connection's next request is read.
    return checksCaller || checksDiff ? checkAndStore() : store();
  };
}

/** A caller's own canned comments come first, because its settings file may not be the daemon's. */
function actionBodiesFor(
  { workspace }: review.ThreadRecord,
  { actionBodies, via }: Verdict,
): Record<string, string> {
  if (via === "api" || Object.keys(actionBodies).length > 0) return actionBodies;
  return cannedBodies(cannedComments(loadSettings({ cwd: workspace.repoRoot }).settings.actions));
}

async function assertNotOwnAgent(
  record: review.ThreadRecord,
  { via }: Verdict,
  caller: Caller,
): Promise<void> {
  // The hook that records the person's answer to an agent's own dialog is a child of that agent.
  if (via === review.AGENT_DIALOG) return;
  const evidence = await evidenceOf(caller);
  if (!review.ownAgents(record).some((agent) => review.runsUnder(agent, evidence))) return;
  throw new CueloopError(
    "forbidden",
    `This runs under the agent whose work is under review in ${record.id}.`,
    {
      hint: `Only the person gives the verdict, from a terminal of their own: cueloop ${record.id}`,
    },
  );
}

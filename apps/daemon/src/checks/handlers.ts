/** The methods of checks. */
import { findRoot, resolveGitPaths } from "@cueloop/git";
import type { ThreadRecord } from "@cueloop/review/internal";
import { CueloopError } from "@cueloop/schema";
import { isCheckFailure, isCheckUnderWay } from "@cueloop/view-model/internal";
import type { AgentRegistry } from "../agents/registry.ts";
import type { Handlers } from "../handler.ts";
import type { Capturer } from "../sources/capturer.ts";
import type { LiveDiffs } from "../sources/live-diffs.ts";
import { checkableSourceOf } from "../sources/table.ts";
import { isInsideAgent } from "../threads/calling-agent.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { CheckList } from "./check-list.ts";
import type { CheckRecords } from "./check-records.ts";
import type { CheckReports } from "./check-reports.ts";
import type { CheckService } from "./check-service.ts";
import { withFailureComment } from "./failure-comments.ts";

export type CheckMethod =
  `session.${"checks" | "takeCheckReport" | `${"run" | "stop" | "commentOn" | "proposed" | "allow"}Checks`}`;

interface Parts {
  threads: ThreadService;
  agents: AgentRegistry;
  capturer: Capturer;
  liveDiffs: LiveDiffs;
  list: CheckList;
  records: CheckRecords;
  reports: CheckReports;
  service: CheckService;
}

export function checkHandlers(parts: Parts): Pick<Handlers, CheckMethod> {
  const { threads, agents, capturer, liveDiffs, list, records, reports, service } = parts;

  async function rootOf({ id, cwd }: { id?: string; cwd?: string }): Promise<string> {
    if (id !== undefined) return assertCheckable(threads.get(id)).workspace.repoRoot;
    const root = cwd && (await findRoot(cwd));
    if (root) return root;
    throw new CueloopError("invalid_params", "This folder is not in a git repository.", {
      hint: "Go to the repository whose checks you mean, or name one of its reviews.",
    });
  }

  return {
    async "session.checks"({ id, waitMs }) {
      const checks = await service.results(id, waitMs);
      const isFinished = checks.length > 0 && !checks.some(isCheckUnderWay);
      if (!isFinished || !liveDiffs.needsCheck(threads.get(id))) return { checks };
      // A diff that nobody is watching may have changed, and its results are then out of date.
      await liveDiffs.checkForRead(id);
      return { checks: await service.results(id) };
    },

    async "session.runChecks"({ id, env }, { caller }) {
      const thread = assertCheckable(threads.get(id));
      capturer.recover(thread, env && resolveGitPaths(thread.meta.cwd ?? thread.workspace.repoRoot, env));
      await liveDiffs.checkForRead(id);
      service.run(threads.get(id), isInsideAgent(caller, agents) ? "agent" : "person");
      return { checks: await service.results(id) };
    },

    async "session.stopChecks"({ id }) {
      service.stop(id);
      return { checks: await service.results(id) };
    },

    async "session.commentOnChecks"({ id, name }, call) {
      const results = await service.results(id);
      const failures = results.filter((each) => isCheckFailure(each) && each.name === (name ?? each.name));
      if (failures.length === 0) {
        const subject = name === undefined ? "No check has" : `The check "${name}" has not`;
        throw new CueloopError("invalid_state", `${subject} failed on this diff as it is now.`, {
          hint: `To run the checks again: cueloop check ${id}`,
        });
      }
      const added: string[] = [];
      threads.change(call, (context) =>
        failures.reduce((thread, failure) => {
          const commented = withFailureComment(thread, failure, call.caller, context);
          if (commented !== thread) added.push(failure.name);
          return commented;
        }, threads.get(id)),
      );
      return { added };
    },

    "session.takeCheckReport": ({ id, route }, { requestKey }) => reports.take(id, route, requestKey),

    "session.proposedChecks": async (place) => list.proposal(await rootOf(place)),

    async "session.allowChecks"({ proposalId, ...place }, { caller }) {
      if (isInsideAgent(caller, agents)) {
        throw new CueloopError(
          "forbidden",
          "This runs inside an agent, and only the person allows a repository's checks.",
          { hint: "Ask them to run this in a terminal of their own: cueloop check --allow" },
        );
      }
      const root = await rootOf(place);
      list.allow(root, proposalId);
      for (const { id, workspace } of threads.queries.pendingDiffs())
        if (workspace.repoRoot === root && records.ids.has(id)) service.onRound(id, "person");
      return list.proposal(root);
    },
  };
}

function assertCheckable(thread: ThreadRecord): ThreadRecord {
  if (checkableSourceOf(thread)) return thread;
  throw new CueloopError("invalid_state", "This review is not of a work tree, so no check can run on it.", {
    hint: "Checks never run on a plan, a patch or a pull request. If you trust the code, check it out and run: cueloop diff --base",
  });
}

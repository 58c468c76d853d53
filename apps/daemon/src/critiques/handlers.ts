/** The methods for critiques and findings. They are the person's, so the agent whose work is under review is refused. */
import * as review from "@cueloop/review/internal";
import { CueloopError } from "@cueloop/schema";
import type { Caller, Handlers } from "../handler.ts";
import type { LiveDiffs } from "../sources/live-diffs.ts";
import type { ReviewThreadReader } from "../sources/review-thread-reader.ts";
import { liveSourceOf } from "../sources/table.ts";
import { evidenceOf } from "../threads/calling-agent.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { CritiqueService } from "./critique-service.ts";

export type CritiqueMethod =
  `session.${"critique" | "stopCritique" | "findings" | "reviewThreads" | "acceptFinding" | "dismissFinding"}`;

export function critiqueHandlers(
  threads: ThreadService,
  critiques: CritiqueService,
  { liveDiffs, reviewThreads }: { liveDiffs: LiveDiffs; reviewThreads: ReviewThreadReader },
): Pick<Handlers, CritiqueMethod> {
  async function assertNotAuthor(id: string, caller: Caller): Promise<void> {
    const authors = review.ownAgents(threads.get(id));
    if (authors.length === 0) return;
    const evidence = await evidenceOf(caller);
    if (!authors.some((agent) => review.runsUnder(agent, evidence))) return;
    throw new CueloopError("forbidden", `This runs under the agent whose work is under review in ${id}.`, {
      hint: "Findings and review threads are for the person. Those that they accept arrive with their feedback.",
    });
  }
  const critiqueOf = (id: string) => threads.live(review.toSummary(threads.get(id))).critique;

  return {
    async "session.critique"({ id, ...request }, { caller }) {
      await assertNotAuthor(id, caller);
      if (liveDiffs.needsCheck(threads.get(id))) await liveDiffs.checkForRead(id);
      await critiques.start(id, request);
      const critique = critiqueOf(id);
      if (!critique) throw new CueloopError("internal", `The critique of review ${id} was not stored.`);
      return critique;
    },

    async "session.stopCritique"({ id }, { caller }) {
      await assertNotAuthor(id, caller);
      return { stopped: critiques.stop(id) };
    },

    async "session.findings"({ id }, { caller }) {
      await assertNotAuthor(id, caller);
      return { critique: critiqueOf(id), findings: review.findingsOf(threads.get(id)) };
    },

    async "session.reviewThreads"({ id }, { caller }) {
      await assertNotAuthor(id, caller);
      // The threads' lines are counted in the newest commit.
      if (liveSourceOf(threads.get(id))) await liveDiffs.checkForRead(id);
      await reviewThreads.read(id);
      return review.reviewThreadsOf(threads.get(id), threads.texts) ?? { threads: [] };
    },

    async "session.acceptFinding"({ id, view, ...given }, call) {
      await assertNotAuthor(id, call.caller);
      return threads.changeAndPresent(call, view, (context) =>
        review.acceptFinding(threads.get(id), given, context),
      );
    },

    async "session.dismissFinding"({ id, view, ...given }, call) {
      await assertNotAuthor(id, call.caller);
      return threads.changeAndPresent(call, view, (context) =>
        review.dismissFinding(threads.get(id), given, context),
      );
    },
  };
}

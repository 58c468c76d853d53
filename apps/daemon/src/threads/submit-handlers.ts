/** The methods that bring a text into a Thread. Each notes the agent that submitted it. */
import type { ParsedParams } from "@cueloop/protocol/internal";
import * as review from "@cueloop/review/internal";
import type { ViewName } from "@cueloop/schema";
import type { Call, Handlers } from "../handler.ts";
import { evidenceOf } from "./calling-agent.ts";
import { captureSource } from "./capture.ts";
import type { ThreadService } from "./thread-service.ts";

type Opening = ParsedParams<"session.open">;
type Compute = (context: review.Context) => review.ThreadRecord;

export function submitHandlers(
  threads: ThreadService,
): Pick<Handlers, "session.create" | "session.open" | "session.submitRevision"> {
  function submit(call: Call, view: ViewName, compute: Compute) {
    if (!call.caller.agents?.length) return threads.changeAndPresent(call, view, compute);
    return evidenceOf(call.caller).then(({ agents: [submitter] }) =>
      threads.changeAndPresent(call, view, (context) => {
        const record = compute(context);
        return JSON.stringify(record.submitter) === JSON.stringify(submitter)
          ? record
          : { ...record, submitter };
      }),
    );
  }

  function threadOf({ fresh, artifact, source, workspace }: Opening, texts: review.Texts) {
    // Only text from stdin is known by its content, and hashing a large diff takes time.
    const contentId = source.kind === "stdin" ? texts.put(artifact.content) : "";
    const key = review.sourceKey(artifact.type, source, workspace, contentId);
    const last = fresh ? undefined : threads.store.catalog.last(`source ${key}`);
    return threads.store.each(last ? [last.summary.id] : [], (found) => found)[0];
  }

  const open = (opening: Opening, call: Call) =>
    submit(call, opening.view, (context) => {
      const latest = threadOf(opening, context.texts);
      return (
        (latest && review.continueThread(latest, opening, context)) ?? review.createThread(opening, context)
      );
    });

  /** The caller compared with a base that has moved. If the Thread's own is gone, the caller's diff is the best there is. */
  async function againstOwnBase(opening: Opening, { source }: review.ThreadRecord): Promise<Opening> {
    const captured = await captureSource(review.pinnedSource(source)).catch(() => undefined);
    if (!source || !captured?.content) return opening;
    const { content, oldFiles } = captured;
    return { ...opening, source, artifact: { ...opening.artifact, content, oldFiles, files: undefined } };
  }

  return {
    "session.create": (params, call) =>
      submit(call, params.view, (context) => review.createThread(params, context)),

    "session.open"(opening, call) {
      const latest = opening.source.kind === "git" ? threadOf(opening, threads.texts) : undefined;
      if (!latest || !review.keepsBase(latest, opening)) return open(opening, call);
      return againstOwnBase(opening, latest).then((pinned) => open(pinned, call));
    },

    "session.submitRevision": (params, call) =>
      submit(call, params.view, (context) => review.submitRevision(threads.get(params.id), params, context)),
  };
}

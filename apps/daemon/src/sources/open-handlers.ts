/** The methods that bring a text into a Thread. Each notes the agent that submitted it. */
import { readWorkspace, resolveGitPaths } from "@cueloop/git";
import type { ParsedParams } from "@cueloop/protocol/internal";
import * as review from "@cueloop/review/internal";
import { CueloopError, type ViewName } from "@cueloop/schema";
import type { Call, Handlers } from "../handler.ts";
import { evidenceOf } from "../threads/calling-agent.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import { type Binder, bindingOfTarget, type BindTarget, bindToTarget } from "./binder.ts";
import type { Capturer } from "./capturer.ts";
import {
  CONTINUATION_RULES,
  type ContinuationRule,
  type Submission,
  unapprovedDiffOf,
} from "./continuation.ts";
import { withEnvironment } from "./environment.ts";
import { FirstFilesWaiters } from "./first-files.ts";
import type { LiveDiffs } from "./live-diffs.ts";
import type { Capture, CaptureContext, RoundListener } from "./source-kind.ts";
import { kindOf } from "./table.ts";

type Compute = (context: review.Context) => review.ThreadRecord;
type OpenRequest = ParsedParams<"session.openSource">;
type OwnMethod =
  `session.${"openSource" | "firstFiles" | "reviseSource" | "create" | "open" | "submitRevision"}`;

/** A Thread, and the text that has just been put into it. */
interface Stored {
  id: string;
  content: string;
}

interface Parts {
  threads: ThreadService;
  capturer: Capturer;
  liveDiffs: LiveDiffs;
  binder: Binder;
  onRound: RoundListener;
}

export function openHandlers({
  threads,
  capturer,
  liveDiffs,
  binder,
  onRound,
}: Parts): Pick<Handlers, OwnMethod> {
  const firstFiles = new FirstFilesWaiters(threads);

  /** Stores the change at once, unless the calling agent has to be looked up first. */
  function submit(call: Call, view: ViewName, compute: Compute) {
    function store(by: Parameters<RoundListener>[1], change: Compute) {
      const shown = threads.changeAndPresent(call, view, change);
      onRound(shown.id, by);
      return shown;
    }
    if (!call.caller.agents?.length) return store("person", compute);
    return evidenceOf(call.caller).then(({ agents: [submitter] }) =>
      store("agent", (context) => {
        const record = compute(context);
        return JSON.stringify(record.submitter) === JSON.stringify(submitter)
          ? record
          : { ...record, submitter };
      }),
    );
  }

  /** Lets the Source's kind adjust the submission for the Thread that it would continue, or ask for a new Thread. */
  async function prepare(rule: ContinuationRule, given: Submission, context: CaptureContext) {
    const { source } = given;
    const found = rule.find(threads, given);
    if (!found || !source) return { submission: given };
    const kind = kindOf(source);
    const opening = kind.reopen
      ? await kind.reopen(source, given, capturer.threadContext(found, context))
      : given;
    return opening ? { submission: { ...given, ...opening } } : { submission: given, rejectedId: found.id };
  }

  /** The Thread is looked up again here, with nothing to wait for, so that two openings at one time share it. */
  function continueOrCreate(
    rule: ContinuationRule,
    { submission, rejectedId }: { submission: Submission; rejectedId?: string },
    context: review.Context,
  ): review.ThreadRecord {
    const found = rule.find(threads, submission);
    const continued = found && found.id !== rejectedId ? rule.apply(found, submission, context) : undefined;
    const { headCommit } = submission;
    // A rebase can replace a pull request's commit and leave its diff as it was. The verdict then stands for the new one.
    if (continued && headCommit && headCommit !== continued.headCommit) return { ...continued, headCommit };
    if (continued) return continued;
    const created = review.createThread(submission, context);
    return rule.isFoundBySource ? created : { ...created, standalone: true };
  }

  async function captureFirst(
    request: OpenRequest,
    context: CaptureContext,
    call: Call,
  ): Promise<Submission> {
    const { bindTo, cwd, addressedAnnotationIds } = request;
    const kind = kindOf(request.source);
    const showFirstFiles = firstFiles.showTo(call.caller, { isNewThread: request.thread === "new" });
    const hasUnapprovedDiff: CaptureContext["hasUnapprovedDiff"] = (source) =>
      unapprovedDiffOf(threads, source, source.repoRoot) !== undefined;
    const opening = kind.open(request.source, { ...context, showFirstFiles, hasUnapprovedDiff }, call);
    // Starting git holds the daemon up, so where a screen waits for the first files, they go first.
    if (showFirstFiles) await opening;
    const [workspace, first] = await Promise.all([readWorkspace(cwd, context), opening]);
    const { type, content, oldFiles, headCommit } = first;
    const { isFoundBySource } = CONTINUATION_RULES[request.thread];
    const meta = { cwd, ...(isFoundBySource && first.meta), ...request.meta };
    return {
      workspace: first.workspace ?? workspace,
      artifact: { type, content, oldFiles, meta },
      // An adapter's text has no Source, so that its diff follows the work tree and its plan is found at `planPath`.
      source: isFoundBySource || kind.capture ? first.source : undefined,
      headCommit,
      addressedAnnotationIds,
      session: bindTo?.type === "session" ? bindTo : undefined,
    };
  }

  async function openSource(
    request: OpenRequest,
    call: Call,
    target: BindTarget | undefined,
  ): Promise<Stored> {
    const { cwd, source } = request;
    const rule = CONTINUATION_RULES[request.thread];
    const env = request.env && resolveGitPaths(cwd, request.env);
    const subject = { ...source, content: undefined };
    const prepared = await capturer.run({ cwd, env, subject, signal: call.caller.left }, async (context) =>
      prepare(rule, { ...(await captureFirst(request, context, call)), target }, context),
    );
    const { id } = await submit(call, "summary", (context) => {
      // The Binding is part of the same change, so that no other agent can find the Thread without it.
      const record = bindToTarget(continueOrCreate(rule, prepared, context), target, context);
      // Only a diff is captured by running other programs.
      return record.type === "diff" ? withEnvironment(record, env) : record;
    });
    capturer.remember(id, env);
    liveDiffs.markCurrent(id);
    return { id, content: prepared.submission.artifact.content };
  }

  async function captureRevision(
    request: ParsedParams<"session.reviseSource">,
    call: Call,
  ): Promise<Capture> {
    const { caller } = call;
    const { from, env } = request;
    const record = threads.get(request.id);
    const { cwd = record.workspace.repoRoot } = record.meta;
    if (from) {
      const job = { cwd, env, subject: { ...from, content: undefined }, signal: caller.left };
      return {
        ...(await capturer.run(job, (context) => kindOf(from).open(from, context, call))),
        source: undefined,
      };
    }
    capturer.recover(record, env && resolveGitPaths(cwd, env));
    const captured = await capturer.captureNextRound(record, caller.left);
    if (captured) return captured;
    throw new CueloopError("no_source", `This ${record.type} came from no file or work tree.`, {
      hint: "Give the revised text as file or content.",
    });
  }

  async function reviseSource(
    request: ParsedParams<"session.reviseSource">,
    call: Call,
    target: BindTarget | undefined,
  ): Promise<Stored> {
    const { id, addressedAnnotationIds } = request;
    await binder.checkRevision(threads.get(id), target);
    const captured = await captureRevision(request, call);
    await submit(call, "summary", (context) => {
      const revised = review.submitRevision(
        threads.get(id),
        { ...captured, addressedAnnotationIds },
        context,
      );
      return bindToTarget(revised, target, context);
    });
    liveDiffs.markCurrent(id);
    return { id, content: captured.content };
  }

  /** A request that is repeated under its key captures nothing, and is answered with the Thread as it was then. */
  async function storeAndBind(
    request: Pick<OpenRequest, "bindTo" | "env" | "view"> & Partial<Pick<OpenRequest, "source">>,
    call: Call,
    store: (target: BindTarget | undefined) => Promise<Stored>,
  ) {
    const author = request.source && kindOf(request.source).agentOf?.(request.source);
    const target = await (author
      ? binder.findAuthor(author, request, call)
      : binder.findTarget(request, call));
    const repeated = threads.resultOfRetry(call);
    const { id, content } = repeated
      ? { id: repeated.id, content: threads.texts.get(review.currentRevision(repeated).contentId) }
      : await store(target);
    // The daemon that stored it may have died before it told the listeners.
    if (repeated) onRound(id, "person");
    const record = repeated ?? threads.get(id);
    const binding = bindingOfTarget(record, target);
    const thread = threads.present(record, request.view);
    const omitted = record.type === "diff" ? review.omittedFiles(content) : [];
    const warnings = omitted.map(({ path, reason, size }) => ({ path, reason, size }));
    const about = record.source && "about" in record.source ? record.source.about : undefined;
    return { thread, binding, warnings, about };
  }

  return {
    "session.openSource": (request, call) =>
      storeAndBind(request, call, (target) => openSource(request, call, target)).finally(() =>
        firstFiles.end(call.caller),
      ),

    "session.firstFiles": (_, { caller }) => firstFiles.wait(caller),

    "session.reviseSource": (request, call) =>
      storeAndBind(request, call, (target) => reviseSource(request, call, target)),

    "session.create": (params, call) =>
      submit(call, params.view, (context) => review.createThread(params, context)),

    "session.open"(opening, call) {
      const rule = CONTINUATION_RULES[opening.fresh ? "new" : "by-source"];
      const store = (prepared: Awaited<ReturnType<typeof prepare>>) =>
        submit(call, opening.view, (context) => continueOrCreate(rule, prepared, context));
      const found = kindOf(opening.source).reopen && rule.find(threads, opening);
      if (!found) return store({ submission: opening });
      return capturer.runFor(found, (context) => prepare(rule, opening, context)).then(store);
    },

    "session.submitRevision": (params, call) =>
      submit(call, params.view, (context) => review.submitRevision(threads.get(params.id), params, context)),
  };
}

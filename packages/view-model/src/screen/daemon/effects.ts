/** Makes the daemon calls that a key has asked for. A failed call throws, and leaves the screen and its draft as they were. */
import { CueloopError, type Draft } from "@cueloop/schema";
import { turnAfter } from "../../changes/turn-steps.ts";
import { agentSourceOf } from "../../changes/words.ts";
import { describeAddedFailures } from "../../checks/words.ts";
import { annotationFor } from "../../comments/annotation.ts";
import { draftKeyOf } from "../../comments/draft-target.ts";
import type { Scope } from "../../content/content.ts";
import type { ContentLoader } from "../../content/loader.ts";
import { scopesOf } from "../../content/scopes.ts";
import { baseName } from "../../text/words.ts";
import { verdictParams } from "../../verdict/verdict.ts";
import { afterViewed, withOpenedLines } from "../input/folding.ts";
import { openDraft, stopWriting } from "../input/text-box.ts";
import { withoutApproval } from "../input/verdict-card.ts";
import { relayout } from "../layout/relayout.ts";
import { reveal } from "../layout/viewport.ts";
import {
  editorWith,
  keyFor,
  type ReviewEffect,
  type ReviewState,
  type UndoableChange,
  withNotice,
} from "../state.ts";
import type { ScreenClient } from "./client.ts";
import type { DraftSaver } from "./draft-saver.ts";
import { SNAPSHOT_CALL_MS, type WriteRequest } from "./write.ts";

/** What a front end does for the review: it holds the state, and shows whatever stands outside the review itself. */
export interface ReviewScreen {
  readonly state: ReviewState;
  set(change: (state: ReviewState) => ReviewState): void;
  fail(error: unknown): void;
  leave(): void;
  showDelivery(): Promise<void>;
  /** A front end that may not start a program leaves this out. */
  startCritique?(): Promise<unknown>;
  showChecks?(): Promise<void>;
  /** Takes the place of `session.setDraft`, for a front end that keeps each draft until the daemon has it. */
  storeDraft?(draft: Draft): Promise<void>;
  /** Resolves to a sentence about what was written, or to undefined when the person cancels. */
  confirmWrite(request: WriteRequest): Promise<string | undefined>;
  /** Lets the person edit a text, and passes the result to `take`. If that throws, the edited text must be kept. */
  editText(file: { name: string; text: string }, take: (edited: string) => Promise<void>): Promise<void>;
}

export interface EffectContext {
  client: ScreenClient;
  screen: ReviewScreen;
  loader: ContentLoader;
  drafts: DraftSaver;
  /** By draft key, the last try to send that draft, if it failed. The daemon may have carried it out all the same. */
  unanswered: Map<string, Attempt>;
  /** Brings the screen up to date with the daemon, in this scope if one is given. */
  refresh(scope?: Scope): Promise<void>;
}

interface Attempt {
  words: string;
  requestKey: string;
  annotationId: string;
  /** Set when a verdict has failed: its summary, and the Message that was the Thread's last before it. */
  failedVerdict?: { summary: string; after: string | undefined };
}

const view = "summary";

/** The same words are sent again under the same request key, and changed words replace the same comment. */
function attemptAt(draftKey: string, words: string, { unanswered }: EffectContext): Attempt {
  const last = unanswered.get(draftKey);
  const annotationId = last?.annotationId ?? `a_${crypto.randomUUID().slice(-12)}`;
  const attempt = last?.words === words ? last : { words, requestKey: crypto.randomUUID(), annotationId };
  unanswered.set(draftKey, attempt);
  return attempt;
}

export async function perform(effect: ReviewEffect, context: EffectContext): Promise<void> {
  const { client, screen, drafts } = context;
  const { id } = screen.state.thread;
  switch (effect.type) {
    case "quit":
      return screen.leave();
    case "show-delivery":
      return screen.showDelivery();
    case "show-checks":
      return screen.showChecks?.();
    case "add-failures": {
      const { added } = await client.call("session.commentOnChecks", { id, name: effect.name });
      await context.refresh();
      return screen.set((state) => withNotice(state, describeAddedFailures(added), "accent"));
    }
    case "save-comment":
      return save(effect, context);
    case "keep-draft":
      // A draft of a deleted Thread cannot be saved, so `DraftSaver.finish` prints it when the person leaves.
      if (screen.state.connection !== "deleted") await drafts.save(effect.draft);
      screen.set(stopWriting);
      return context.refresh();
    case "change":
      return change(effect.change, effect.done, context);
    case "undo":
      await apply(effect.change, context);
      screen.set((state) => withNotice({ ...state, undo: state.undo.slice(0, -1) }, "Undone.", "accent"));
      return context.refresh();
    case "viewed":
      await client.call("session.setViewed", { id, viewedPaths: [effect.path], viewed: effect.viewed, view });
      await context.refresh();
      return screen.set((state) => afterViewed(state, effect.path, effect.viewed));
    case "open-lines": {
      const isWhole = await loadWholeFile(effect.path, context);
      screen.set((state) => withOpenedLines(state, effect.path, effect.ranges));
      if (!isWhole) screen.set((state) => withNotice(state, "This diff came without the rest of that file."));
      return;
    }
    case "show":
      return context.refresh(effect.scope);
    case "step-turn":
      return stepTurn(effect.direction, context);
    case "write":
      return write(effect.request, context);
    case "start-critique":
      return startCritique(context);
    case "stop-critique":
      await client.call("session.stopCritique", { id });
      return context.refresh();
    case "edit-document":
      return editDocument(context);
    case "edit-draft":
      return editDraft(context);
    case "send-verdict":
      return sendVerdict(effect, context);
  }
}

async function startCritique(context: EffectContext): Promise<void> {
  const { screen } = context;
  if (!screen.startCritique)
    return screen.set((state) =>
      withNotice(state, "A critique is started from a terminal: cueloop critique"),
    );
  await screen.startCritique();
  await context.refresh();
}

async function stepTurn(direction: 1 | -1, context: EffectContext): Promise<void> {
  const { client, screen } = context;
  const { thread, content } = screen.state;
  const source = agentSourceOf(thread);
  if (!source) return;
  const { turns } = await client.call(
    "agent.turns",
    { agent: source.agentId },
    { timeoutMs: SNAPSHOT_CALL_MS },
  );
  if (turns.length === 0)
    return screen.set((state) => withNotice(state, "cueloop has seen no turn of this agent."));
  await context.refresh(turnAfter(content.scope, direction, turns, source.about) ?? scopesOf(thread)[0]);
}

async function write(request: WriteRequest, context: EffectContext): Promise<void> {
  const { client, screen } = context;
  const written = await screen.confirmWrite(request);
  if (!written) return;
  const { id, status } = screen.state.thread;
  // The watch would find the write a moment later, and its notice would replace this one. A failure shows as "Out of date".
  if (status === "pending")
    await client.call("session.refreshDiff", { id }, { timeoutMs: SNAPSHOT_CALL_MS }).catch(() => {});
  // A turn that is on screen would look the same after its undo, so the Thread shows what has changed.
  await context.refresh(scopesOf(screen.state.thread)[0]);
  const wayBack = {
    undo: `Press ${keyFor(screen.state, "redo_turn")} to redo.`,
    redo: "",
    apply:
      request.kind === "apply" && request.undo
        ? ""
        : `Press ${keyFor(screen.state, "undo_apply")} to take it back.`,
  };
  screen.set((state) => withNotice(state, `${written} ${wayBack[request.kind]}`, "accent"));
}

async function sendVerdict(
  { outcome, draft }: ReviewEffect & { type: "send-verdict" },
  context: EffectContext,
): Promise<void> {
  const { client, screen } = context;
  const { thread, canned } = screen.state;
  const params = verdictParams(thread, { outcome, summary: draft.body, canned });
  const comments = thread.annotations.map(({ id, body }) => [id, body]);
  const words = JSON.stringify([outcome, draft.body, thread.revision, comments]);
  const attempt = attemptAt(draft.key, words, context);
  const { requestKey } = attempt;
  try {
    await client.call("session.sendMessage", { ...params, via: "screen", view }, { requestKey });
  } catch (error) {
    attempt.failedVerdict ??= { summary: draft.body.trim(), after: thread.message?.id };
    // The card stays open, so the approval is cleared. Otherwise a stray Enter could approve later.
    screen.set(withoutApproval);
    // The text under review is not redrawn while the card is open. If it has changed, close the card to show it.
    const latest = await context.loader.thread().catch(() => thread);
    if (latest.contentId !== thread.contentId) await perform({ type: "keep-draft", draft }, context);
    throw error;
  }
  await dropDraft(draft.key, context);
  await context.refresh();
}

/** Closes the card of a verdict whose answer never came, once the Thread shows that the verdict did arrive. */
export async function closeArrivedVerdict(context: EffectContext): Promise<void> {
  const { mode, thread } = context.screen.state;
  if (mode.type !== "verdict" || !thread.message) return;
  const failed = context.unanswered.get(mode.draftKey)?.failedVerdict;
  if (!failed || thread.message.id === failed.after) return;
  if ([thread.message.summary, mode.editor.text].some((text) => text.trim() !== failed.summary)) return;
  await dropDraft(mode.draftKey, context);
  context.screen.set((state) => withNotice(state, "Your verdict did arrive.", "accent"));
}

/** Fetches the lines of a file that its patch lacks. Returns false when the daemon does not have them. */
export async function loadWholeFile(path: string, { screen, loader }: EffectContext): Promise<boolean> {
  const asked = screen.state.content;
  const content = await loader.withWholeFile(screen.state, path);
  if (content && content !== asked)
    screen.set((state) => (state.content === asked ? relayout(state, { content }) : state));
  return content !== undefined;
}

/** Deletes a draft that has been sent. The text box closes first, since an open box would save the draft again. */
async function dropDraft(
  key: string | undefined,
  { screen, drafts, unanswered }: EffectContext,
): Promise<void> {
  screen.set(stopWriting);
  unanswered.delete(key ?? "");
  if (key !== undefined) await drafts.save({ key, body: "" });
}

async function save(
  { target, body, draftKey }: ReviewEffect & { type: "save-comment" },
  context: EffectContext,
): Promise<void> {
  const { client, screen } = context;
  const { id, annotations, contentId: shownId } = screen.state.thread;
  const existing = annotations.find((annotation) => "id" in target && annotation.id === target.id);
  const { requestKey, annotationId } = attemptAt(draftKey ?? "", JSON.stringify([target, body]), context);
  const annotation = annotationFor(target, { id: annotationId, body, existing });
  const contentId = (target.type === "comment" && target.contentId) || shownId;
  const findingId = target.type === "comment" ? target.findingId : undefined;
  await (findingId === undefined
    ? client.call("session.annotate", { id, annotation, contentId, followUp: true, view }, { requestKey })
    : client.call("session.acceptFinding", { id, findingId, body, view }, { requestKey }));
  await dropDraft(draftKey, context);
  await context.refresh();
  screen.set((state) => {
    if (findingId !== undefined)
      return { ...state, undo: [...state.undo, { type: "finding", findingId, status: "proposed" }] };
    const saved = state.thread.annotations.find((other) => other.id === annotation.id);
    const draft = draftKey === undefined ? undefined : { key: draftKeyOf(target), body };
    const inverse: UndoableChange[] =
      target.type === "edit" && existing
        ? [{ type: "annotate", annotation: existing }]
        : saved
          ? [{ type: "remove", annotation: saved, draft }]
          : [];
    const next = { ...state, undo: [...state.undo, ...inverse] };
    return target.type === "comment" && target.location?.line ? reveal(next) : next;
  });
}

function inverseOf(wanted: UndoableChange, { screen, loader }: EffectContext): UndoableChange {
  const { thread } = screen.state;
  switch (wanted.type) {
    case "working-copy":
    case "cut-block":
      return { type: "working-copy", text: loader.workingText(thread) };
    case "curate":
      return { type: "curate", rejections: thread.curation };
    case "finding":
      return { ...wanted, status: "proposed" };
    case "annotate":
    case "remove":
      return { type: "annotate", annotation: wanted.annotation, contentId: thread.contentId };
  }
}

async function change(wanted: UndoableChange, done: string, context: EffectContext): Promise<void> {
  const { screen } = context;
  const inverse = inverseOf(wanted, context);
  await apply(wanted, context);
  screen.set((state) =>
    withNotice(
      { ...state, undo: [...state.undo, inverse] },
      `${done} Press ${keyFor(state, "undo")} to undo.`,
      "accent",
    ),
  );
  await context.refresh();
}

async function apply(wanted: UndoableChange, { client, screen, drafts }: EffectContext): Promise<unknown> {
  const { id, contentId, revision } = screen.state.thread;
  switch (wanted.type) {
    case "annotate": {
      const { annotation } = wanted;
      const exists = screen.state.thread.annotations.find((other) => other.id === annotation.id);
      const restored = annotation.orphan ? { ...annotation, location: undefined } : annotation;
      const placed = exists ? { ...exists, body: annotation.body } : restored;
      return client.call("session.annotate", {
        id,
        annotation: placed,
        contentId: wanted.contentId,
        followUp: true,
        view,
      });
    }
    case "remove":
      if (wanted.draft) drafts.keepUndone(wanted.draft, revision);
      return client.call("session.removeAnnotation", {
        id,
        annotationId: wanted.annotation.id,
        followUp: true,
        view,
      });
    case "finding": {
      const { findingId, status } = wanted;
      return status === "accepted"
        ? client.call("session.acceptFinding", { id, findingId, view })
        : client.call("session.dismissFinding", { id, findingId, dismissed: status === "dismissed", view });
    }
    case "working-copy":
      return client.call("session.setWorkingCopy", { id, workingCopy: wanted.text, contentId, view });
    case "cut-block":
      return client.call("session.cutBlock", { id, blockIndex: wanted.blockIndex, contentId, view });
    case "curate":
      return client.call("session.curate", {
        id,
        rejections: wanted.rejections,
        basis: "patch",
        contentId,
        view,
      });
  }
}

function editDocument(context: EffectContext): Promise<void> {
  const { screen, loader } = context;
  const { thread, content } = screen.state;
  const text = loader.workingText(thread);
  const name = baseName(content.files[0]?.path ?? "").replace(/^\W+|[^\w.-]/g, "") || "document";
  return screen.editText({ name, text }, async (edited) => {
    if (edited === text) return screen.set((state) => withNotice(state, "Nothing was changed.", "accent"));
    // Catch up first. A round that arrived later would replace the notice that says where the edited text is kept.
    await context.refresh();
    if (screen.state.thread.contentId !== thread.contentId)
      throw new CueloopError(
        "stale",
        `The agent revised the ${thread.artifact.type} while you were editing it.`,
      );
    await change({ type: "working-copy", text: edited }, "Your edits are stored.", context);
  });
}

async function editDraft({ screen, drafts }: EffectContext): Promise<void> {
  const { mode } = screen.state;
  if (mode.type !== "writing" && mode.type !== "verdict") return;
  drafts.saveSoon(openDraft(screen.state));
  await screen.editText({ name: "comment.md", text: mode.editor.text }, async (edited) => {
    const editor = editorWith(
      edited
        .replace(/^\ufeff/, "")
        .replaceAll("\r\n", "\n")
        .trimEnd(),
    );
    screen.set((state) =>
      "draftKey" in state.mode ? reveal({ ...state, mode: { ...state.mode, editor } }) : state,
    );
  });
}

/** Carries out what a key has asked for. Whatever fails is thrown, with the screen and its draft as they were. */
import type { DaemonClient } from "@cueloop/client";
import { type Annotation, CueloopError, type NewAnnotation } from "@cueloop/schema";
import { runDelivery } from "../delivery/run.ts";
import type { Screen } from "../screen.ts";
import { editExternally } from "../terminal/external-editor.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { editorWith } from "../text/editor.ts";
import type { DraftKeeper } from "./draft-keeper.ts";
import { baseName } from "./layout.ts";
import type { Loader } from "./loader.ts";
import type { Scope } from "./material/material.ts";
import { draftKeyOf, type Purpose } from "./purpose.ts";
import { afterViewed, withOpenedLines } from "./read.ts";
import { reshape } from "./reshape.ts";
import { type Change, keyFor, type ReviewEffect, type ReviewState, tell } from "./state.ts";
import { withoutApproval } from "./verdict.ts";
import { reveal } from "./viewport.ts";
import { openDraft, stopWriting } from "./write.ts";

export interface Parts {
  client: DaemonClient;
  terminal: Terminal;
  screen: Screen<ReviewState, ReviewEffect>;
  loader: Loader;
  drafts: DraftKeeper;
  /** The shell command of the person's editor. */
  editor: string;
  /** Brings the screen up to date with the daemon, in this scope if one is given. */
  refresh(scope?: Scope): Promise<void>;
}

const view = "summary";
const NO_ANCHOR = { quote: "", prefix: "", suffix: "" };

export async function perform(effect: ReviewEffect, parts: Parts): Promise<void> {
  const { client, screen, drafts } = parts;
  const { id, contentId } = screen.state.thread;
  switch (effect.type) {
    case "quit":
      return screen.exit();
    case "deliver":
      return screen.yieldTo((lent) => runDelivery(client, lent, id));
    case "save":
      return save(effect, parts);
    case "keep-draft":
      // With its Thread deleted a draft has nowhere to go, and the keeper hands it back on the way out.
      if (screen.state.link !== "deleted") await drafts.save(effect.draft);
      screen.set(stopWriting);
      return parts.refresh();
    case "change":
      return change(effect.change, effect.done, parts);
    case "undo":
      await apply(effect.change, parts);
      screen.set((state) => tell({ ...state, undo: state.undo.slice(0, -1) }, "Undone.", "accent"));
      return parts.refresh();
    case "viewed":
      await client.call("session.setViewed", { id, viewedPaths: [effect.path], viewed: effect.viewed, view });
      await parts.refresh();
      return screen.set((state) => afterViewed(state, effect.path, effect.viewed));
    case "open-lines": {
      const isWhole = await loadWholeFile(effect.path, parts);
      screen.set((state) => withOpenedLines(state, effect.path, effect.ranges));
      if (!isWhole) screen.set((state) => tell(state, "This diff came without the rest of that file."));
      return;
    }
    case "show":
      return parts.refresh(effect.scope);
    case "edit-document":
      return editDocument(parts);
    case "edit-draft":
      return editDraft(parts);
    case "send": {
      const actionBodies = Object.fromEntries(screen.state.canned.map(({ name, body }) => [name, body]));
      const { outcome, draft } = effect;
      // A verdict that someone else gave meanwhile is not followed up unseen.
      const followUp = screen.state.thread.message !== null;
      const verdict = { id, outcome, summary: draft.body, actionBodies, contentId, followUp };
      await client
        .call("session.sendMessage", { ...verdict, via: "screen", view })
        .catch((error: unknown) => {
          // The card stays open, and a stray Enter must not approve later.
          screen.set(withoutApproval);
          throw error;
        });
      await dropDraft(draft.key, parts);
      return parts.refresh();
    }
  }
}

/** Says whether the screen now has all of that file. */
export async function loadWholeFile(path: string, { screen, loader }: Parts): Promise<boolean> {
  const asked = screen.state.material;
  const material = await loader.withWholeFile(screen.state, path);
  if (material && material !== asked)
    screen.set((state) => (state.material === asked ? reshape(state, { material }) : state));
  return material !== undefined;
}

/** For words that have been used. The box closes first, since an open one would save them again. */
async function dropDraft(key: string | undefined, { screen, drafts }: Parts): Promise<void> {
  screen.set(stopWriting);
  if (key !== undefined) await drafts.save({ key, body: "" });
}

function annotationFor(purpose: Purpose, body: string, target: Annotation | undefined): NewAnnotation {
  const fresh = { id: `a_${crypto.randomUUID().slice(-12)}`, kind: "comment", body };
  if (purpose.type === "comment" && purpose.location) {
    const { location, anchor, outside, added } = purpose;
    if (added) fresh.body = `On the text that I added here:\n${added.replace(/^/gm, "> ")}\n\n${body}`;
    // The daemon takes a line outside the diff's hunks only when it is told that the file is meant.
    const file = {
      kind: "file",
      path: location.path,
      rev: location.side === "old" ? "head" : "worktree",
    } as const;
    return { ...fresh, location, anchor, ...(outside && { target: file }) };
  }
  // If someone has deleted the target meanwhile, the words still count, as a comment on the whole review.
  if (!target) return { ...fresh, anchor: NO_ANCHOR };
  return purpose.type === "edit"
    ? { ...target, body, resolution: undefined }
    : { ...fresh, replyTo: target.id };
}

async function save(
  { purpose, body, draftKey }: ReviewEffect & { type: "save" },
  parts: Parts,
): Promise<void> {
  const { client, screen } = parts;
  const { id, annotations, contentId: shownId } = screen.state.thread;
  const target = annotations.find((annotation) => "id" in purpose && annotation.id === purpose.id);
  const annotation = annotationFor(purpose, body, target);
  const contentId = (purpose.type === "comment" && purpose.contentId) || shownId;
  await client.call("session.annotate", { id, annotation, contentId, followUp: true, view });
  await dropDraft(draftKey, parts);
  await parts.refresh();
  screen.set((state) => {
    const saved = state.thread.annotations.find((other) => other.id === annotation.id);
    const draft = draftKey === undefined ? undefined : { key: draftKeyOf(purpose), body };
    const inverse: Change[] =
      purpose.type === "edit" && target
        ? [{ type: "annotate", annotation: target }]
        : saved
          ? [{ type: "remove", annotation: saved, draft }]
          : [];
    const next = { ...state, undo: [...state.undo, ...inverse] };
    return purpose.type === "comment" && purpose.location?.line ? reveal(next) : next;
  });
}

async function change(wanted: Change, done: string, parts: Parts): Promise<void> {
  const { screen, loader } = parts;
  const { thread } = screen.state;
  const inverse: Change =
    wanted.type === "working-copy"
      ? { type: "working-copy", text: loader.workingText(thread) }
      : wanted.type === "curate"
        ? { type: "curate", rejections: thread.curation }
        : { type: "annotate", annotation: wanted.annotation, contentId: thread.contentId };
  await apply(wanted, parts);
  screen.set((state) =>
    tell(
      { ...state, undo: [...state.undo, inverse] },
      `${done} Press ${keyFor(state, "undo")} to undo.`,
      "accent",
    ),
  );
  await parts.refresh();
}

async function apply(wanted: Change, { client, screen, drafts }: Parts): Promise<unknown> {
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
    case "working-copy":
      return client.call("session.setWorkingCopy", { id, workingCopy: wanted.text, contentId, view });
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

function editDocument(parts: Parts): Promise<void> {
  const { screen, loader, terminal, editor: command } = parts;
  const { thread, material } = screen.state;
  const text = loader.workingText(thread);
  const name = baseName(material.files[0]?.path ?? "").replace(/^\W+|[^\w.-]/g, "") || "document";
  return editExternally(terminal, { command, name, text }, async (edited) => {
    if (edited === text) return screen.set((state) => tell(state, "Nothing was changed.", "accent"));
    // A round that came after the refusal would replace the notice that says where the text is.
    await parts.refresh();
    if (screen.state.thread.contentId !== thread.contentId)
      throw new CueloopError(
        "stale",
        `The agent revised the ${thread.artifact.type} while you were editing it.`,
      );
    await change({ type: "working-copy", text: edited }, "Your edits are stored.", parts);
  });
}

async function editDraft({ screen, drafts, terminal, editor: command }: Parts): Promise<void> {
  const { mode } = screen.state;
  if (mode.type !== "writing" && mode.type !== "verdict") return;
  drafts.saveSoon(openDraft(screen.state));
  await editExternally(terminal, { command, name: "comment.md", text: mode.editor.text }, async (edited) => {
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

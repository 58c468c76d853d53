/** Builds the screen's state from a loaded Thread, and updates it when the Thread changes. */
import { cannedComments } from "../../comments/canned.ts";
import { isSideScope } from "../../content/content.ts";
import type { LoadedReview } from "../../content/loader.ts";
import { critiqueStatus } from "../../critique/words.ts";
import { rebind } from "../keymap.ts";
import { reviewKeys } from "../keys.ts";
import { type DisplayOptions, landingPosition } from "../layout/positions.ts";
import { carryOpened, relayout, sectionsFor } from "../layout/relayout.ts";
import { reveal, type Size, type Viewport } from "../layout/viewport.ts";
import { READING, type ReviewState, type UndoableChange, withNotice } from "../state.ts";

/** The part of the person's settings that a review uses. */
export interface ReviewSettings {
  ui: { diff_view: DisplayOptions["split"]; wrap: boolean; whitespace: boolean; sidebar: boolean };
  keys: Partial<Record<string, string[]>>;
  actions?: Parameters<typeof cannedComments>[0];
}

/** Returns the state in which a round opens: scrolled to the top, with the cursor on the first changed line. */
function opening(
  { thread, content }: LoadedReview,
  chosen: Omit<DisplayOptions, "folds" | "opened" | "filter">,
  { size, viewport }: Pick<ReviewState, "size" | "viewport">,
) {
  const display: DisplayOptions = { ...chosen, filter: "", folds: new Map(), opened: new Map() };
  const sections = sectionsFor({ thread, content, display, size, viewport });
  const cursor = landingPosition(sections[1] ?? sections[0]);
  return {
    thread,
    content,
    display,
    size,
    viewport,
    sections,
    cursor,
    top: { position: 0, row: 0 },
    mode: READING,
    undo: [],
    scrolled: 0,
  };
}

export function openReviewState(
  loaded: LoadedReview,
  { settings, warnings }: { settings: ReviewSettings; warnings: string[] },
  screen: { size: Size; viewport: Viewport },
): ReviewState {
  const { diff_view: split, wrap, whitespace, sidebar } = settings.ui;
  const { keys, problems } = rebind(reviewKeys, settings.keys, "keys");
  const state = reveal({
    ...opening(loaded, { split, wrap, whitespace, sidebar: sidebar && "auto", source: false }, screen),
    keys,
    canned: cannedComments(settings.actions),
    colours: new WeakMap(),
    side: "new",
    connection: "connected",
  });
  const [problem, ...more] = [...problems, ...warnings];
  return problem
    ? withNotice(state, problem + (more.length > 0 ? " See the rest with: cueloop config" : ""))
    : state;
}

/** A change to a comment or a finding can still be undone when the lines have new numbers. */
const isOnDiscussion = (change: UndoableChange) => "annotation" in change || change.type === "finding";

export function receive(state: ReviewState, loaded: LoadedReview): ReviewState {
  const { revision, contentId, artifact } = loaded.thread;
  if (revision !== state.thread.revision) {
    const next = { ...state, ...opening(loaded, state.display, state), focusedId: undefined };
    return withNotice(reveal(next), `Round ${revision} has arrived.`, "accent");
  }
  const scopes = [state.content.scope, loaded.content.scope];
  // A turn and the whole tree are other diffs, so each opens at its top, where its prompt is.
  if (scopes[0] !== scopes[1] && scopes.some(isSideScope)) {
    const undo = state.undo.filter(
      (change) => contentId === state.thread.contentId || isOnDiscussion(change),
    );
    return reveal({ ...state, ...opening(loaded, state.display, state), focusedId: undefined, undo });
  }
  if (contentId === state.thread.contentId) return withCritiqueNews(relayout(state, loaded), state);
  const next = relayout(state, {
    ...loaded,
    display: { ...state.display, opened: carryOpened(state, loaded.content) },
  });
  const undo = state.undo.filter((change) => isOnDiscussion(change));
  return withNotice({ ...next, undo }, `The ${artifact.type} has changed.`, "accent");
}

/** The critique is also described above the text, but that may have scrolled out of sight. */
function withCritiqueNews(state: ReviewState, before: ReviewState): ReviewState {
  const [now, then] = [state.thread.critique, before.thread.critique];
  const status = critiqueStatus(state.thread);
  if (!status || (now?.id === then?.id && now?.state === then?.state)) return state;
  return now?.failure
    ? withNotice(state, `${status.text} ${now.failure.message}`)
    : withNotice(state, status.text, "accent");
}

/** Brings what the daemon says onto the screen. */
import type { Settings } from "@cueloop/config/settings";
import { rebind } from "../keymap.ts";
import type { Size } from "../text/row.ts";
import { cannedComments } from "./canned.ts";
import { reviewKeys } from "./keys.ts";
import type { Loaded } from "./loader.ts";
import { carryOpened, reshape, sheetFor } from "./reshape.ts";
import { entryOf, type Reading } from "./sheet.ts";
import { READING, type ReviewState, tell } from "./state.ts";
import { reveal } from "./viewport.ts";

/** Where the screen stands as a round opens: at the top, with the cursor on the first changed line. */
function opening(
  { thread, material }: Loaded,
  chosen: Omit<Reading, "folds" | "opened" | "filter">,
  size: Size,
) {
  const reading: Reading = { ...chosen, filter: "", folds: new Map(), opened: new Map() };
  const sheet = sheetFor({ thread, material, reading, size });
  const cursor = entryOf(sheet[1] ?? sheet[0]);
  return {
    thread,
    material,
    reading,
    size,
    sheet,
    cursor,
    top: { spot: 0, row: 0 },
    mode: READING,
    undo: [],
    scrolled: 0,
  };
}

export function openReviewState(
  loaded: Loaded,
  { settings, warnings }: { settings: Settings; warnings: string[] },
  size: Size,
): ReviewState {
  const { diff_view: split, wrap, whitespace, sidebar } = settings.ui;
  const { inbox: _, ...chosen } = settings.keys;
  const { keys, problems } = rebind(reviewKeys, chosen, "keys");
  const state = reveal({
    ...opening(loaded, { split, wrap, whitespace, sidebar: sidebar && "auto", source: false }, size),
    keys,
    canned: cannedComments(settings.actions),
    colours: new WeakMap(),
    side: "new",
    link: "connected",
  });
  const [problem, ...more] = [...problems, ...warnings];
  return problem
    ? tell(state, problem + (more.length > 0 ? " See the rest with: cueloop config" : ""))
    : state;
}

export function receive(state: ReviewState, loaded: Loaded): ReviewState {
  const { revision, contentId, artifact } = loaded.thread;
  if (revision !== state.thread.revision) {
    const next = { ...state, ...opening(loaded, state.reading, state.size), focusedId: undefined };
    return tell(reveal(next), `Round ${revision} has arrived.`, "accent");
  }
  if (contentId === state.thread.contentId) return reshape(state, loaded);
  const next = reshape(state, {
    ...loaded,
    reading: { ...state.reading, opened: carryOpened(state, loaded.material) },
  });
  // Hunks and lines are counted anew, so only comments can still be taken back.
  const undo = state.undo.filter((change) => "annotation" in change);
  return tell({ ...next, undo }, `The ${artifact.type} has changed.`, "accent");
}

/** For cueloop's own screens: the review's state, keys and calls to the daemon. Nothing here is promised. */
export { connectReview, loaderFor, type ReviewConnection } from "./daemon/connect.ts";
export { deliveryQuestion, markArrived } from "./daemon/delivery.ts";
export type { ReviewScreen } from "./daemon/effects.ts";
export { openReviewState, receive } from "./daemon/receive.ts";
export { callWrite, dryRun, offersShared, SNAPSHOT_CALL_MS, type WriteRequest } from "./daemon/write.ts";
export { ACTIONS } from "./input/actions.ts";
export { acceptFinding, dismissFinding, editFinding } from "./input/findings.ts";
export {
  entriesOf,
  isNumbered,
  LIST_TITLES,
  type ListEntry,
  matchingEntries,
  type PickingMode,
} from "./input/lists.ts";
export { toMatch } from "./input/move.ts";
export { matcher } from "./input/search.ts";
export {
  commentTargetHere,
  openDraft,
  openTextBox,
  selectedLines,
  startSuggestion,
  stopWriting,
} from "./input/text-box.ts";
export { shownOutcome, type VerdictMode, withoutApproval } from "./input/verdict-card.ts";
export { actionForKey, keyLabel, type Keymap } from "./keymap.ts";
export { EDITOR_KEY, type ReviewAction } from "./keys.ts";
export {
  cursorStopNear,
  discussionAt,
  isCursorStop,
  itemAt,
  landingPosition,
  type Section,
  sectionAt,
  sectionIndex,
  type Sections,
  step,
} from "./layout/positions.ts";
export { relayout, withDisplay } from "./layout/relayout.ts";
export {
  type LayoutInputs,
  layoutOf,
  type ScreenLayout,
  type Size,
  type Viewport,
  withCursor,
} from "./layout/viewport.ts";
export { refresher } from "./refresher.ts";
export {
  type Editor,
  editorWith,
  keyFor,
  lineAt,
  type Mode,
  READING,
  type ReviewEffect,
  type ReviewState,
  type ReviewStep,
  unselected,
  withNotice,
} from "./state.ts";
export { colourFrom } from "./syntax/colour.ts";
export { annotationFacts, textBoxHeading } from "./words/comment-words.ts";
export { roundNotes } from "./words/round-notes.ts";
export { staleWarning, verdictContents } from "./words/verdict-words.ts";
export { noteHere } from "./input/machine-notes.ts";

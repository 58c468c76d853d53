/**
 * Handles keys on the verdict card, where Enter returns the `send-verdict` effect. Only Enter straight after Tab
 * approves, and neither key can be rebound, so text that was meant for another window never approves.
 */
import {
  EDITOR_KEY,
  openDraft,
  type ReviewState,
  type ReviewStep,
  shownOutcome,
  type VerdictMode,
  withNotice,
  withoutApproval,
} from "@cueloop/view-model/internal/screen";
import { type Input, keyOf } from "../../terminal/input.ts";
import { edit } from "../../text/editor.ts";

const NOTHING_CHOSEN = "Nothing was sent. Choose with Tab, and then press Enter.";

export function updateVerdictCard(state: ReviewState, mode: VerdictMode, input: Input): ReviewStep {
  const draft = openDraft(state);
  const outcome = shownOutcome(state, mode);
  const key = keyOf(input);
  if (key === "tab" || key === "shift+tab") {
    const approves = outcome ? outcome !== "approved" : key === "tab";
    return { state: { ...state, mode: { ...mode, chosen: approves ? "approved" : "changes_requested" } } };
  }
  if (draft && key === "enter")
    return outcome
      ? { state, effect: { type: "send-verdict", outcome, draft } }
      : { state: withNotice(state, NOTHING_CHOSEN) };

  const next = withoutApproval({ ...state, mode: { ...mode, editor: edit(mode.editor, input) } });
  if (key === EDITOR_KEY) return { state: next, effect: { type: "edit-draft" } };
  if (draft && key === "escape") return { state: next, effect: { type: "keep-draft", draft } };
  return { state: next };
}

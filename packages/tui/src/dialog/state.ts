/** The state of the screen on which a person answers an agent's dialog. */
import type { Dialog } from "@cueloop/schema/internal";
import type { Editor } from "@cueloop/view-model/internal/screen";
import type { ScreenState } from "../screen.ts";

export type Stage =
  /** Keys that were typed before the dialog was painted are dropped. */
  | { type: "opening" }
  /** Nothing is chosen at first, so Enter alone answers nothing. */
  | { type: "choosing"; cursor?: number }
  | { type: "typing"; cursor: number }
  /** The dialog that is shown is no longer open. `next` is the one that has taken its place. */
  | { type: "closed"; next: Dialog | null };

export interface DialogState extends ScreenState {
  subject: string;
  dialog: Dialog;
  stage: Stage;
  /** The indexes of the ticked options. */
  ticked: number[];
  /** It outlasts its dialog, so that words are not lost when that is replaced. */
  editor: Editor;
  firstRow: number;
}

export interface ChoiceRow {
  type: "option" | "tick" | "text" | "submit";
  label: string;
  description?: string;
}

/** Returns what the cursor can stand on. The dialog's own options come first, in their order. */
export function choicesOf({ options, takesText }: Dialog): ChoiceRow[] {
  if (options.length === 0) return takesText ? [{ type: "text", label: "Type an answer" }] : [];
  const rows = options.map(({ label, description, ticked, takesText: isText }): ChoiceRow => {
    if (isText && !takesText)
      return { type: "option", label, description: "Only in the agent's own terminal" };
    return { type: isText ? "text" : ticked === undefined ? "option" : "tick", label, description };
  });
  return rows.some(({ type }) => type === "tick")
    ? [...rows, { type: "submit", label: "Send the ticked ones" }]
    : rows;
}

export function showing(dialog: Dialog): Pick<DialogState, "dialog" | "stage" | "ticked" | "firstRow"> {
  const ticked = dialog.options.flatMap((option, at) => (option.ticked ? at : []));
  // A screen that is shown as it is has its dialog at the bottom.
  const firstRow = choicesOf(dialog).length === 0 ? Infinity : 0;
  return { dialog, stage: { type: "opening" }, ticked, firstRow };
}

/** Takes in what the agent shows now. Another dialog never takes this one's place unless the person asks for it. */
export function withOpenDialog(state: DialogState, open: Dialog | null): DialogState {
  if (open?.id !== state.dialog.id) return { ...state, stage: { type: "closed", next: open } };
  return {
    ...state,
    dialog: open,
    stage: state.stage.type === "closed" ? { type: "choosing" } : state.stage,
  };
}

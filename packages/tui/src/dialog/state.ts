/** The state of the screen on which a person answers an agent's dialog. */
import type { Dialog } from "@cueloop/schema/internal";
import type { Editor } from "@cueloop/view-model/internal/screen";
import { choicesOf } from "@cueloop/view-model/internal";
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

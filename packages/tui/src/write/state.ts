/** What the screen that confirms an undo, a redo or an apply knows. */
import type { WriteRequest } from "@cueloop/view-model/internal/screen";
import type { WriteResult } from "@cueloop/protocol/internal";
import type { ScreenState } from "../screen.ts";

export interface WriteState extends ScreenState {
  request: WriteRequest;
  /** Names the agent or the review, since a row of the inbox can move just before a key is pressed. */
  subject: string;
  /** The result of the dry run. */
  plan: WriteResult;
  /** False until the plan has been painted. Keys that were typed before then are no answer to it. */
  isShown: boolean;
  /** Set by Tab, and cleared by any other input. */
  chosen?: "write" | "write-and-tell";
  firstRow: number;
}

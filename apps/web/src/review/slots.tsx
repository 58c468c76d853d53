/** The places where a review shows something other than lines of text. */
import type { ReviewFile } from "@cueloop/view-model/internal";
import type { ReviewState } from "@cueloop/view-model/internal/screen";
import type { ComponentType } from "preact";

/** Returns the component that shows this Artifact as it is meant to look, in place of its source lines. */
export function renderedBodyOf(_state: ReviewState): ComponentType | undefined {
  return undefined;
}

/** Stands under the heading of each file that is not folded, and above its lines. */
export function FileBodySlot(_props: { file: ReviewFile }) {
  return null;
}

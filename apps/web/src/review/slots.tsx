/** The places where a review shows something other than lines of text. Each is loaded when it is first shown. */
import { imageSides, type ReviewFile } from "@cueloop/view-model/internal";
import type { ReviewState } from "@cueloop/view-model/internal/screen";
import type { ComponentType } from "preact";
import { loadOnUse } from "../ui/load-on-use.tsx";
import { useReview } from "./review.ts";

/** A rendered document is drawn whole, so a longer one is shown as its source, of which only the visible rows are drawn. */
const MAX_RENDERED_CHARS = 300_000;

const PlanView = loadOnUse(async () => (await import("../plan/plan-view.tsx")).PlanView);
const PrototypeView = loadOnUse(async () => (await import("../prototype/prototype-view.tsx")).PrototypeView);
const ImageDiff = loadOnUse(async () => (await import("../images/image-diff.tsx")).ImageDiff);

/** Returns the component that shows this Artifact as it is meant to look, in place of its source lines. */
export function renderedBodyOf({ thread, content }: ReviewState): ComponentType | undefined {
  if (thread.artifact.type === "prototype") return PrototypeView;
  const lines = content.isMarkdown ? content.files[0]?.body().lines : undefined;
  const length = lines?.reduce((sum, { text }) => sum + text.length + 1, 0) ?? Infinity;
  return length <= MAX_RENDERED_CHARS ? PlanView : undefined;
}

/** Stands under the heading of each file that is not folded, and above its lines. */
export function FileBodySlot({ file }: { file: ReviewFile }) {
  const sides = imageSides(file, useReview().state.content.scope);
  return sides.length > 0 ? <ImageDiff file={file} sides={sides} /> : null;
}

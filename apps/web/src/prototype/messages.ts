/** What the app and its script inside a prototype say to each other. That script shares the prototype's frame, so the app trusts none of it. */
import * as v from "valibot";

const MAX_CHARS = 2000;
const text = v.pipe(v.string(), v.maxLength(MAX_CHARS));

export const FromFrameSchema = v.variant("type", [
  /** `line` is where the element's tag starts in the source. An element that a script made has none. */
  v.object({
    type: v.literal("picked"),
    selector: text,
    text,
    line: v.optional(v.pipe(v.number(), v.integer())),
  }),
  v.object({ type: v.literal("marker"), id: text }),
  v.object({ type: v.literal("escape") }),
  v.object({ type: v.literal("blocked"), what: text }),
  /** The prototype sent its frame to an address. That was refused, and the frame is now empty. */
  v.object({ type: v.literal("left"), address: text }),
]);
export type FromFrame = v.InferOutput<typeof FromFrameSchema>;
export type PickedElement = Extract<FromFrame, { type: "picked" }>;

export interface Marker {
  id: string;
  selector: string;
  label: string;
}

/** All that the script inside shows. It is sent whole at each change. */
export interface FrameView {
  isPointing: boolean;
  markers: Marker[];
  /** The element that is being commented on, or whose comment has the focus. */
  current?: string;
}

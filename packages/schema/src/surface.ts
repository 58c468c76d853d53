/** The place where a Thread is shown, and what is kept to find that place again. */
import * as v from "valibot";
import { IdSchema } from "./annotation.ts";

export const HerdrHandleSchema = v.object({
  tabId: IdSchema,
  paneId: IdSchema,
  mode: v.optional(v.picklist(["tab", "pane"])),
  /** Every named herdr session has the same pane ids, and a restart gives them to new terminals. */
  socketPath: v.optional(v.string()),
  terminalId: v.optional(v.string()),
});
export type HerdrHandle = v.InferOutput<typeof HerdrHandleSchema>;

export const GhosttyHandleSchema = v.object({ terminalId: IdSchema });
export type GhosttyHandle = v.InferOutput<typeof GhosttyHandleSchema>;

/** What a Surface is to show. */
export interface SurfaceRequest {
  threadId: string;
  /** The program that shows the Thread. One of its arguments is the Thread's id. */
  argv: readonly [string, ...string[]];
  /** Added to the environment that the terminal gives it. */
  env?: Readonly<Record<string, string>>;
  cwd: string;
  /** For the tab or window, where it can have a name. */
  label: string;
  /** Leaves the keyboard where it is, whether the Surface is opened or is open already. */
  background?: boolean;
}

/** `focused` means that the Surface was open already. A request for the background has left it where it was. */
export type SurfaceOutcome = "opened" | "focused";

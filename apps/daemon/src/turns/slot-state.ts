/** The states of one place in the pool. */
import type { Job } from "./job.ts";

export type SlotState =
  /** It is running a Turn for a caller. */
  | { type: "turn"; job: Job }
  /** The caller was told of a dialog and has left. The Turn goes on when a person answers. */
  | { type: "following" }
  /** A dialog opened before the first prompt. The process becomes a spare when a person answers. */
  | { type: "blocked-spare" }
  /** The Turn is over, and the agent is being interrupted or is returning to its composer. */
  | { type: "settling" }
  /** The Turn is over, and the agent is being made a spare. */
  | { type: "resetting" }
  /** It holds a conversation, and can take that conversation's next Turn. */
  | { type: "idle" }
  /** It holds no conversation, and can take a fresh Turn. */
  | { type: "spare" }
  | { type: "closing" }
  | { type: "closed" };

export type SlotStateName = SlotState["type"];

/** A Turn is under way, with or without its caller. */
export const isActive = (state: SlotStateName): boolean => state === "turn" || state === "following";

export const isResting = (state: SlotStateName): boolean => state === "idle" || state === "spare";

/** The Slot is a spare, or is about to be one. */
export const isSpare = (state: SlotStateName): boolean =>
  state === "spare" || state === "resetting" || state === "blocked-spare";

/** The format for a plugin of ours, or of a user's Profile: one TranscriptEntry a line, as it is. */
import { ReplyBlockSchema, UsageSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { Maybe, on } from "./entry.ts";

export const readNote = on(
  v.variant("type", [
    v.object({ type: v.literal("session"), id: v.string(), transcript: Maybe }),
    v.object({ type: v.literal("status"), state: v.picklist(["idle", "working", "blocked"]) }),
    v.object({ type: v.literal("prompt"), text: v.string() }),
    v.object({ type: v.literal("reply"), id: Maybe, content: v.array(ReplyBlockSchema), model: Maybe }),
    v.object({ type: v.literal("usage"), id: v.string(), usage: UsageSchema, cost: v.optional(v.number()) }),
    v.object({ type: v.literal("tool-result"), toolId: v.string(), text: v.string(), isError: v.boolean() }),
    v.object({ type: v.literal("error"), message: v.string() }),
    v.object({ type: v.literal("interrupted") }),
    v.object({ type: v.literal("ended") }),
  ]),
  (entry) => [entry],
);

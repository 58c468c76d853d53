/** What a row of the method table is made of. */
import { ThreadDiscussionSchema, ThreadSchema, ThreadSummarySchema, type ThreadView } from "@cueloop/schema";
import * as v from "valibot";

export interface Row {
  /** Who may call it: the owner alone, or any connection. */
  role: "owner" | "any";
  params: v.GenericSchema;
  result: v.GenericSchema;
}

export const Nothing = v.object({});

/** The parameter of every method that returns a Thread. */
export const view = v.optional(v.picklist(["full", "summary", "discussion"]), "full");

/** A Thread in whichever view was asked for. The smaller views say which they are. */
export const AnyView: v.GenericSchema<unknown, ThreadView> = v.lazy((input) => {
  const name = typeof input === "object" && input !== null && "view" in input ? input.view : "full";
  if (name === "summary") return ThreadSummarySchema;
  return name === "discussion" ? ThreadDiscussionSchema : ThreadSchema;
});

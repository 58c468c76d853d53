/** What a row of the method table is made of. */
import { ThreadDiscussionSchema, ThreadSchema, ThreadSummarySchema, type ThreadView } from "@cueloop/schema";
import * as v from "valibot";

export interface MethodDefinition {
  /** Who may call it: the owner alone, or any connection. */
  role: "owner" | "any";
  params: v.GenericSchema;
  result: v.GenericSchema;
}

export { EmptyObject } from "./replies.ts";

/** The parameter of every method that returns a Thread. */
export const view = v.optional(v.picklist(["full", "summary", "discussion"]), "full");

/** A Thread in whichever view was asked for. The smaller views say which they are. */
export const AnyView: v.GenericSchema<unknown, ThreadView> = v.lazy((input) => {
  const name = typeof input === "object" && input !== null && "view" in input ? input.view : "full";
  if (name === "summary") return ThreadSummarySchema;
  return name === "discussion" ? ThreadDiscussionSchema : ThreadSchema;
});

/** The daemon has no folder of its own for a path to count from. */
export const absolutePath = v.pipe(v.string(), v.regex(/^\/[^\0]*$/, "Expected an absolute path"));

/** The environment that git and gh are run with. Without it, they have the daemon's own. */
export const callerEnvironment = v.optional(v.record(v.string(), v.string()));

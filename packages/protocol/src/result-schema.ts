/**
 * Gives a client the schema of one method's result. Building the whole table takes a third as long as starting Node,
 * so the methods that scripts call all day, and those before a first paint, load only what they need.
 */
import * as v from "valibot";
import type { Method } from "./methods.ts";
import { DaemonInfoSchema, EmptyObject, FirstFilesSchema } from "./replies.ts";

export async function resultSchemaOf(method: Method): Promise<v.GenericSchema> {
  switch (method) {
    case "daemon.ping":
      return DaemonInfoSchema;
    case "daemon.hello":
      return EmptyObject;
    case "session.firstFiles":
      return v.nullable(FirstFilesSchema);
    case "session.get":
      return (await import("./row.ts")).AnyView;
    case "pane.list":
    case "pane.counts":
      return (await import("./pane-methods.ts")).paneMethods[method].result;
    default:
      return (await import("./methods.ts")).methods[method].result;
  }
}

/** The methods for a second agent's critique of a Thread. Each change sends `session.updated`. */
import { CritiqueSchema, FindingSchema, IdSchema, ReviewThreadsSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { AnyView, callerEnvironment, type MethodDefinition, view } from "./row.ts";

const id = IdSchema;
const findingId = IdSchema;
const words = (message: string) =>
  v.pipe(
    v.string(),
    v.check((text) => text.trim() !== "", message),
  );

export const critiqueMethods = {
  /** Starts an agent that reads the round in its read-only mode, and answers at once. The critique outlives the caller. */
  "session.critique": {
    role: "owner",
    params: v.object({
      id,
      /** A Profile's kind or command. By default, an installed agent of another kind than the author's. */
      agent: v.optional(words("Expected a kind of agent")),
      /** Goes into the critic's prompt as it is written. */
      focus: v.optional(v.pipe(v.string(), v.maxLength(20_000))),
      /** The critic's environment. Without it, the critic has that of whoever opened the Thread. */
      env: callerEnvironment,
    }),
    result: CritiqueSchema,
  },
  /** Ends the critique that is running, if one is. What it has found so far is kept. */
  "session.stopCritique": {
    role: "owner",
    params: v.object({ id }),
    result: v.object({ stopped: v.boolean() }),
  },
  /** Gives the latest critique, and the findings of all of them. The `discussion` view has both too. */
  "session.findings": {
    role: "owner",
    params: v.object({ id }),
    result: v.object({ critique: v.optional(CritiqueSchema), findings: v.array(FindingSchema) }),
  },
  /** Reads a pull request's unresolved threads from GitHub. As a `findingId`, a thread's id passes it on or dismisses it. */
  "session.reviewThreads": { role: "owner", params: v.object({ id }), result: ReviewThreadsSchema },
  /** Makes a finding the person's own comment, which the next verdict carries. The Thread's own agent is refused. */
  "session.acceptFinding": {
    role: "owner",
    params: v.object({
      id,
      findingId,
      /** The person's words, in place of the critic's. */
      body: v.optional(words("Expected some text")),
      view,
    }),
    result: AnyView,
  },
  /** Dismisses a finding, so that later critiques do not bring it back. The Thread's own agent is refused. */
  "session.dismissFinding": {
    role: "owner",
    params: v.object({
      id,
      findingId,
      /** False proposes it again. */
      dismissed: v.optional(v.boolean(), true),
      view,
    }),
    result: AnyView,
  },
} as const satisfies Record<string, MethodDefinition>;

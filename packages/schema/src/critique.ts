/** A critique is a second agent's reading of a round. Its findings stay apart from the comments until they are accepted. */
import * as v from "valibot";
import { IdSchema } from "./annotation.ts";
import { AnchorSchema, LocationSchema, SideSchema } from "./location.ts";
import { SEVERITIES } from "./review-words.ts";

export const SeveritySchema = v.picklist(SEVERITIES);
export type Severity = v.InferOutput<typeof SeveritySchema>;

export const FindingSchema = v.object({
  id: IdSchema,
  path: v.string(),
  /** The line that it is on now. Where `location` has none, it is the line that the critic named. */
  line: v.nullable(v.number()),
  endLine: v.optional(v.number()),
  side: SideSchema,
  severity: SeveritySchema,
  body: v.string(),
  status: v.picklist(["proposed", "accepted", "dismissed"]),
  /** The label of the agent that found it. */
  critic: v.string(),
  /** The round in which it was found. */
  revision: v.number(),
  createdAt: v.string(),
  /** Where it is shown: at its lines, or else at its file. Absent when its file is not in the diff. */
  location: v.optional(LocationSchema),
  anchor: AnchorSchema,
  /** Its lines are not in the current revision. */
  orphan: v.optional(v.boolean()),
  /** Its lines have changed since the critic read them. */
  lineChanged: v.optional(v.boolean()),
  /** The comment that accepting it made. */
  annotationId: v.optional(v.string()),
  /** The dismissed finding that this one says again in other words, which is why it is dismissed too. */
  repeats: v.optional(v.string()),
});
export type Finding = v.InferOutput<typeof FindingSchema>;

/** One run of a critic. */
export const CritiqueRunSchema = v.object({
  id: IdSchema,
  state: v.picklist(["running", "done", "failed"]),
  /** The label of the critic. It is absent when none could be chosen. */
  critic: v.optional(v.string()),
  /** The round and the text that it reads. */
  revision: v.number(),
  contentId: v.string(),
  startedAt: v.string(),
  endedAt: v.optional(v.string()),
  /** Why it failed. `reason` is an open set: a Turn's completion reason, an error's code, or `interrupted`. */
  failure: v.optional(v.object({ reason: v.string(), message: v.string(), hint: v.optional(v.string()) })),
  /** What the critic was not shown, as in `src/a.ts` or `src/b.ts:120-900`. A long list ends in a count. */
  leftOut: v.optional(v.array(v.string())),
  /** How many findings were held back because the person had dismissed them before. */
  repeated: v.optional(v.number()),
});
export type CritiqueRun = v.InferOutput<typeof CritiqueRunSchema>;

/** A Thread's latest critique, as a list shows it. */
export const CritiqueSchema = v.object({
  ...CritiqueRunSchema.entries,
  /** The text has changed since the critic was given it. */
  isOutdated: v.boolean(),
  /** How many of the Thread's findings wait for the person, and how many it has in all. */
  proposed: v.number(),
  total: v.number(),
});
export type Critique = v.InferOutput<typeof CritiqueSchema>;

/** One finding as a critic writes it. */
export const ReportedFindingSchema = v.object({
  path: v.string(),
  line: v.nullish(v.number()),
  endLine: v.nullish(v.number()),
  side: v.nullish(SideSchema),
  severity: SeveritySchema,
  body: v.string(),
});
export type ReportedFinding = v.InferOutput<typeof ReportedFindingSchema>;

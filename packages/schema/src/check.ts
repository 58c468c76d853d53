/** A check is a shell command that is run in a diff's work tree. Its result belongs to one text of that diff. */
import * as v from "valibot";

/** `error` means that it could not be run. `out-of-date` takes the place of a result that is for other files. */
const CheckStatusSchema = v.picklist([
  "queued",
  "running",
  "passed",
  "failed",
  "timed-out",
  "error",
  "not-allowed",
  "out-of-date",
]);
export type CheckStatus = v.InferOutput<typeof CheckStatusSchema>;

export const CheckResultSchema = v.object({
  name: v.string(),
  command: v.string(),
  status: CheckStatusSchema,
  /** Its stdout and stderr together, without control codes. A long one has its middle left out. */
  output: v.string(),
  /** A sentence that explains the status, where the output does not. */
  detail: v.optional(v.string()),
  exitCode: v.optional(v.number()),
  durationMs: v.optional(v.number()),
});
export type CheckResult = v.InferOutput<typeof CheckResultSchema>;

export const ChecksSummarySchema = v.object({
  results: v.array(
    v.object({
      ...v.pick(CheckResultSchema, ["name", "status"]).entries,
      /** The last few lines that a check which has not passed printed, or else why it has not. */
      excerpt: v.optional(v.string()),
    }),
  ),
  /** How many times in a row a failure has gone back to the agent. */
  returns: v.number(),
  /** Set while the round does not need the person: a failure may yet go back to the agent, or has gone back. */
  withAgent: v.optional(v.picklist(["checking", "returned"])),
});
export type ChecksSummary = v.InferOutput<typeof ChecksSummarySchema>;

/** What a failed check printed about one line of the diff's new side. */
export const CheckNoteSchema = v.object({
  check: v.string(),
  path: v.string(),
  line: v.number(),
  text: v.string(),
});
export type CheckNote = v.InferOutput<typeof CheckNoteSchema>;

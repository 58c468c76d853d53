/** The methods that work on a Thread between its opening and its verdict. */
import { IdSchema, RejectionSchema } from "@cueloop/schema";
import * as v from "valibot";
import { AnyView, type Row, view } from "./row.ts";

const id = IdSchema;
const optionalString = v.optional(v.string());
const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** The text that was read. If the Thread has moved on from it, the change is refused. */
const contentId = optionalString;

/** The owner changes a Thread, and gets it back. */
const change = <const E extends v.ObjectEntries>(params: E) =>
  ({ role: "owner", params: v.object({ id, ...params, view }), result: AnyView }) as const;

export const threadMethods = {
  "session.setParticipantName": {
    ...change({ author: IdSchema, name: v.pipe(v.string(), v.trim(), v.nonEmpty()) }),
    role: "any",
  },
  "session.setWorkingCopy": change({ workingCopy: optionalString, contentId }),
  "session.cutBlock": change({ blockIndex: index, contentId }),
  "session.restoreBlock": change({ baseBlockIndex: index, line: v.optional(index), contentId }),
  "session.curate": change({
    rejections: v.array(RejectionSchema),
    /** What the indexes count: the hunks of `files` when compared again, or those of the patch text. */
    basis: v.optional(v.picklist(["files", "patch"]), "files"),
    contentId,
  }),
  "session.setViewed": change({
    viewedPaths: v.array(v.string()),
    /** False takes the mark off these paths. */
    viewed: v.optional(v.boolean(), true),
  }),
  "session.setTitle": change({ title: v.string() }),
} as const satisfies Record<string, Row>;

/** A share blob is the gzip of a whole Thread's JSON. This module is a separate export, because only it needs Node. */
import { gunzipSync, gzipSync } from "node:zlib";
import { CueloopError, errorCode, type Thread } from "@cueloop/schema";
import {
  describeIssue,
  describeLimit,
  ForeignThreadSchema,
  LIMITS,
  limitError,
} from "@cueloop/schema/internal";
import * as v from "valibot";

const BlobSchema = v.pipe(v.string(), v.parseJson(), ForeignThreadSchema);

/**
 * The parts that are dropped to make a Thread fit, least important first. The current text and the comments are always
 * kept.
 */
const TRIMS: [what: string, trim: (thread: Thread) => Thread][] = [
  ["whole files", (thread) => ({ ...thread, artifact: { ...thread.artifact, files: undefined } })],
  ["its history", (thread) => ({ ...thread, history: undefined })],
  [
    "the texts of its rounds",
    (thread) => ({
      ...thread,
      revisions: thread.revisions.map((revision) => ({ ...revision, content: "" })),
    }),
  ],
];

/** `left` names the parts that were dropped to make the Thread fit. */
export function packThread(whole: Thread): { blob: Buffer; left: string[] } {
  let thread = whole;
  const left: string[] = [];
  const fits = () => Buffer.byteLength(JSON.stringify(thread)) <= LIMITS.share.max;
  for (const [what, trim] of TRIMS) {
    if (fits()) break;
    thread = trim(thread);
    left.push(what);
  }
  if (fits()) return { blob: gzipSync(JSON.stringify(thread)), left };
  throw limitError(
    "share",
    `Review ${whole.id}`,
    "Review it in parts (cueloop diff -- PATH), and export each.",
  );
}

/** Throws `bad_blob`, with `name` as the subject of its message. */
export function unpackThread(blob: Uint8Array, name = "This"): Thread {
  const refuse = (cause: string) =>
    new CueloopError("bad_blob", `${name} ${cause}.`, {
      hint: "Make one with: cueloop export ID --output FILE",
    });
  let json: string;
  try {
    json = gunzipSync(blob, { maxOutputLength: LIMITS.share.max }).toString();
  } catch (error) {
    throw refuse(
      errorCode(error) === "ERR_BUFFER_TOO_LARGE"
        ? `unpacks past the limit of ${describeLimit("share")}`
        : "is not a share blob: it is not gzip, or is cut short",
    );
  }
  const parsed = v.safeParse(BlobSchema, json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw refuse(`does not hold a review: ${describeIssue(parsed.issues[0])}`);
}

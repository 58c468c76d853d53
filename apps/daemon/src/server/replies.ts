import { encodeFrame, ERROR_CODES, MAX_REPLY_BYTES, type Request, type WireError } from "@cueloop/protocol";
import { encodeWithAttached } from "@cueloop/protocol/internal";
import { CueloopError, errorMessage } from "@cueloop/schema";
import { limitError } from "@cueloop/schema/internal";
import { type Log, stackOf } from "../log.ts";

/** Returns the parts of a reply, in the order in which to write them. */
export function encodeReply({ id, attach }: Request, result: unknown): Uint8Array[] {
  try {
    const texts = attach
      ? encodeWithAttached({ id, result }, (text) => Buffer.byteLength(text))
      : [encodeFrame({ id, result })];
    const parts = texts.map((text) => Buffer.from(text));
    if (parts.reduce((bytes, part) => bytes + part.length, 0) <= MAX_REPLY_BYTES) return parts;
  } catch (error) {
    // A RangeError means that the reply is longer than any string can be.
    if (!(error instanceof RangeError)) throw error;
  }
  throw limitError(
    "reply",
    "The answer",
    'Ask with view: "summary", and fetch each revision with session.content.',
  );
}

/** An error that the caller did not cause is logged with its stack, and sent as `internal` without the stack. */
export function toWireError(error: unknown, log: Log): WireError {
  const known = error instanceof CueloopError;
  if (known && ERROR_CODES.some((code) => code === error.code)) {
    return { code: error.code, message: error.message, hint: error.hint };
  }
  log(known ? `${error.message} ${error.hint ?? ""}` : stackOf(error));
  const hint = known ? error.hint : "This is a bug in cueloop. The details are in: cueloop daemon logs";
  return { code: "internal", message: errorMessage(error), hint };
}

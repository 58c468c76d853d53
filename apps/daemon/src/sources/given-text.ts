/** Turns a document or a patch that a caller hands in into the text of a review. */
import { normalisePatch } from "@cueloop/review/internal";
import { type ArtifactMeta, type ArtifactType, CueloopError } from "@cueloop/schema";
import { decodePatch, decodeText } from "@cueloop/schema/internal";

/** `name` is the file as the caller named it, or undefined for stdin. */
export function textToReview(type: ArtifactType, given: Buffer | string, name: string | undefined): string {
  const subject = name ?? "The input";
  const text = typeof given === "string" ? given : decode(type, given, subject);
  if (text.trim() !== "") return type === "diff" ? normalisePatch(text, subject) : text;
  throw type === "diff"
    ? nothingToReview("the patch is empty", "Pipe one in: git diff | cueloop diff -")
    : nothingToReview(`${name ?? "the input"} is empty`, "Write it first, then run this again.");
}

function decode(type: ArtifactType, bytes: Buffer, subject: string): string {
  const text = type === "diff" ? decodePatch(bytes) : decodeText(bytes);
  if (text !== undefined) return text;
  throw new CueloopError("not_text", `${subject} is not UTF-8 text.`, {
    hint: "Save it as UTF-8. From Windows-1252, for example: iconv -f CP1252 -t UTF-8",
  });
}

/** A document takes its title from its first heading. */
export function defaultMeta(type: ArtifactType): ArtifactMeta {
  return type === "diff" ? { title: "Patch" } : {};
}

export function nothingToReview(cause: string, hint: string): CueloopError {
  return new CueloopError("nothing_to_review", `Nothing to review: ${cause}.`, { hint });
}

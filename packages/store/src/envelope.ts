/** The form of every stored value: one line of JSON, `{format, checksum, data}`. */
import { hash } from "node:crypto";
import { describeIssue } from "@cueloop/schema/internal";
import * as v from "valibot";
import { newerFormatError } from "./errors.ts";

/** What a kind of stored value looks like. */
export interface Shape<T> {
  /** Written with each value. A value with a higher one is refused and left untouched. */
  format: number;
  /** Reads this format and every earlier one. Without it, a value is checked only against its checksum. */
  schema?: v.GenericSchema<unknown, T>;
}

const EnvelopeSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    format: v.number(),
    checksum: v.optional(v.unknown()),
    data: v.optional(v.unknown(), null),
  }),
);

export const sha256 = (data: Uint8Array | string): string => hash("sha256", data);

const DATA_KEY = '"data":';
const checksum = (json: string) => sha256(json).slice(0, 16);

export function seal<T>(value: T, { format }: Shape<T>): string {
  const json = JSON.stringify(value);
  return `{"format":${format},"checksum":"${checksum(json)}","data":${json}}\n`;
}

export function unseal<T>(text: string, shape: Shape<T>, file: string): { value: T } | { damage: string } {
  const envelope = v.safeParse(EnvelopeSchema, text);
  if (!envelope.success) return { damage: "it is cut short or garbled" };
  const { format, data } = envelope.output;
  if (format > shape.format) throw newerFormatError(file, format, shape.format);
  // The bytes are as `seal` wrote them, unless a tool has laid the JSON out anew.
  const written = text.slice(text.indexOf(DATA_KEY) + DATA_KEY.length, text.lastIndexOf("}"));
  const isIntact = (json: string) => envelope.output.checksum === checksum(json);
  if (!isIntact(written) && !isIntact(JSON.stringify(data))) return { damage: "its checksum is wrong" };
  if (!shape.schema) return { value: data as T };
  const parsed = v.safeParse(shape.schema, data, { abortEarly: true });
  return parsed.success ? { value: parsed.output } : { damage: describeIssue(parsed.issues[0]) };
}

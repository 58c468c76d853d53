/** One JSON value per line. Lines are cut as bytes and decoded whole, so no character is ever split. */
import { exceededJsonLimit, LIMITS } from "@cueloop/schema/internal";
import { type Attached, attachedTo, detachTexts, putBack } from "./attached.ts";

export const MAX_REQUEST_BYTES: number = LIMITS.request.max;
export const MAX_REPLY_BYTES: number = LIMITS.reply.max;

export type Frame =
  | { type: "value"; value: unknown }
  | { type: "malformed"; reason: string }
  | { type: "too-large"; limit: number }
  | { type: "too-complex"; limit: "nesting" | "values" };

const LINE_FEED = 0x0a;
const utf8 = new TextDecoder("utf-8", { fatal: true });
const exactUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function encodeFrame(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}

/** The parts to write as UTF-8, in order: the line, and then the long texts that were taken out of it. */
export function encodeWithAttached(value: object, byteLength: (text: string) => number): string[] {
  const { rest, texts } = detachTexts(value);
  const attached = texts.map(({ at, text }) => ({ at, bytes: byteLength(text) }));
  return [encodeFrame(texts.length > 0 ? { ...rest, attached } : rest), ...texts.map(({ text }) => text)];
}

/** A line whose attached texts are still arriving. */
interface Awaiting {
  value: unknown;
  attached: Attached[];
  leftBytes: number;
}

export class FrameDecoder {
  readonly #limit: number;
  readonly #checksShape: boolean;
  #parts: Uint8Array[] = [];
  #bytes = 0;
  #awaiting: Awaiting | undefined;

  /** With `checksShape`, a line is held to the limits on nesting and values too. */
  constructor(limitBytes: number, { checksShape = false } = {}) {
    this.#checksShape = checksShape;
    this.#limit = limitBytes;
  }

  /** Whether a frame has begun and not ended. */
  get isMidLine(): boolean {
    return this.#bytes > 0;
  }

  /** The frames that this chunk completes. One is reported as soon as it passes the limit, and then skipped. */
  push(chunk: Uint8Array): Frame[] {
    const frames: Frame[] = [];
    for (let start = 0; start < chunk.length;) {
      const awaiting = this.#awaiting;
      if (awaiting) {
        const part = chunk.subarray(start, start + awaiting.leftBytes);
        start += part.length;
        if (this.#bytes <= this.#limit) this.#parts.push(part);
        if ((awaiting.leftBytes -= part.length) === 0) frames.push(...this.flush());
        continue;
      }
      const end = chunk.indexOf(LINE_FEED, start);
      frames.push(...this.#hold(chunk.subarray(start, end < 0 ? undefined : end)));
      if (end < 0) break;
      frames.push(...this.flush());
      start = end + 1;
    }
    return frames;
  }

  /** Ends the current frame. Call it when the stream ends, for a last line that has no line feed. */
  flush(): Frame[] {
    const parts = this.#parts;
    const awaiting = this.#awaiting;
    const wasReported = this.#bytes > this.#limit;
    this.#parts = [];
    this.#bytes = 0;
    this.#awaiting = undefined;
    if (wasReported) return [];
    try {
      return awaiting ? [withAttached(awaiting, parts)] : this.#readLine(concat(parts));
    } catch (error) {
      const reason =
        error instanceof RangeError ? error.message : error instanceof SyntaxError ? "not JSON" : "not UTF-8";
      return [{ type: "malformed", reason }];
    }
  }

  #readLine(bytes: Uint8Array): Frame[] {
    const line = utf8.decode(bytes);
    const limit = this.#checksShape ? exceededJsonLimit(line) : undefined;
    if (limit) return [{ type: "too-complex", limit }];
    if (line.trim() === "") return [];
    const value: unknown = JSON.parse(line);
    const attached = attachedTo(value);
    if (attached.length === 0) return [{ type: "value", value }];
    const leftBytes = attached.reduce((sum, text) => sum + text.bytes, 0);
    this.#awaiting = { value, attached, leftBytes };
    this.#bytes = bytes.length + leftBytes;
    return this.#bytes > this.#limit ? [{ type: "too-large", limit: this.#limit }] : [];
  }

  #hold(part: Uint8Array): Frame[] {
    if (this.#bytes > this.#limit) return [];
    this.#bytes += part.length;
    if (this.#bytes <= this.#limit) {
      this.#parts.push(part);
      return [];
    }
    this.#parts = [];
    return [{ type: "too-large", limit: this.#limit }];
  }
}

function withAttached({ value, attached, leftBytes }: Awaiting, parts: Uint8Array[]): Frame {
  if (leftBytes > 0) return { type: "malformed", reason: "its attached texts are cut short" };
  // Only a text that spans chunks is copied.
  let index = 0;
  let offset = 0;
  for (const text of attached) {
    const own: Uint8Array[] = [];
    for (let left = text.bytes, part = parts[index]; part && left > 0; part = parts[index]) {
      const piece = part.subarray(offset, offset + left);
      own.push(piece);
      left -= piece.length;
      offset += piece.length;
      if (offset === part.length) {
        index++;
        offset = 0;
      }
    }
    putBack(value, text, exactUtf8.decode(concat(own)));
  }
  return { type: "value", value };
}

function concat(parts: Uint8Array[]): Uint8Array {
  if (parts.length === 1 && parts[0]) return parts[0];
  const whole = new Uint8Array(parts.reduce((bytes, part) => bytes + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

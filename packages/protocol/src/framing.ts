/** One JSON value per line. Lines are cut as bytes and decoded whole, so no character is ever split. */
import { exceededJsonLimit, LIMITS } from "@cueloop/schema/internal";

export const MAX_REQUEST_BYTES: number = LIMITS.request.max;
export const MAX_REPLY_BYTES: number = LIMITS.reply.max;

export type Frame =
  | { type: "value"; value: unknown }
  | { type: "malformed"; reason: string }
  | { type: "too-large"; limit: number }
  | { type: "too-complex"; limit: "nesting" | "values" };

const LINE_FEED = 0x0a;
const utf8 = new TextDecoder("utf-8", { fatal: true });

export function encodeFrame(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}

export class FrameDecoder {
  readonly #limit: number;
  readonly #checksShape: boolean;
  #parts: Uint8Array[] = [];
  #bytes = 0;

  /** With `checksShape`, a line is held to the limits on nesting and values too. */
  constructor(limitBytes: number, { checksShape = false } = {}) {
    this.#checksShape = checksShape;
    this.#limit = limitBytes;
  }

  /** Whether a line has begun and not ended. */
  get isMidLine(): boolean {
    return this.#bytes > 0;
  }

  /** The frames that this chunk completes. A line is reported as soon as it passes the limit, and then skipped. */
  push(chunk: Uint8Array): Frame[] {
    const frames: Frame[] = [];
    let start = 0;
    while (start < chunk.length) {
      const end = chunk.indexOf(LINE_FEED, start);
      frames.push(...this.#hold(chunk.subarray(start, end < 0 ? undefined : end)));
      if (end < 0) break;
      frames.push(...this.flush());
      start = end + 1;
    }
    return frames;
  }

  /** Ends the current line. Call it when the stream ends, for a last line that has no line feed. */
  flush(): Frame[] {
    const parts = this.#parts;
    this.#parts = [];
    this.#bytes = 0;
    try {
      const line = utf8.decode(concat(parts));
      const limit = this.#checksShape ? exceededJsonLimit(line) : undefined;
      if (limit) return [{ type: "too-complex", limit }];
      return line.trim() === "" ? [] : [{ type: "value", value: JSON.parse(line) }];
    } catch (error) {
      return [{ type: "malformed", reason: error instanceof SyntaxError ? "not JSON" : "not UTF-8" }];
    }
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

/** Follows a Claude Code transcript for the result of an ExitPlanMode call. It reads each byte once, and only the end. */
import fs from "node:fs";
import * as v from "valibot";

/** The call is among the last lines, and holds the plan. */
const MAX_READ_BYTES = 4 * 2 ** 20;

const LineSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    timestamp: v.optional(v.string(), ""),
    message: v.object({
      content: v.array(
        v.object({
          id: v.optional(v.string()),
          name: v.optional(v.string()),
          tool_use_id: v.optional(v.string()),
          is_error: v.optional(v.boolean()),
        }),
      ),
    }),
  }),
);

export class PlanTranscript {
  readonly #file: string;
  readonly #since: number;
  readonly #calls = new Set<string>();
  #offset = 0;
  #answer: "approved" | "refused" | undefined;

  /** The hook is not told its call's id, and the file trails events. So a result from before `since` is an earlier plan's. */
  constructor(file: string, since: number) {
    this.#file = file;
    this.#since = since;
  }

  answer(): "approved" | "refused" | undefined {
    for (const text of this.#newLines()) {
      const line = v.safeParse(LineSchema, text);
      if (!line.success) continue;
      const { timestamp, message } = line.output;
      for (const { id, name, tool_use_id: answered, is_error: isError } of message.content) {
        if (id && name === "ExitPlanMode") this.#calls.add(id);
        if (answered && this.#calls.has(answered) && Date.parse(timestamp) >= this.#since) {
          this.#answer ??= isError ? "refused" : "approved";
        }
      }
    }
    return this.#answer;
  }

  #newLines(): string[] {
    let descriptor: number | undefined;
    try {
      const { size } = fs.statSync(this.#file);
      if (size === this.#offset) return [];
      const start = Math.max(size < this.#offset ? 0 : this.#offset, size - MAX_READ_BYTES);
      const bytes = Buffer.alloc(size - start);
      descriptor = fs.openSync(this.#file, "r");
      fs.readSync(descriptor, bytes, 0, bytes.length, start);
      const whole = bytes.lastIndexOf("\n") + 1;
      this.#offset = start + whole;
      return bytes.toString("utf8", 0, whole).split("\n");
    } catch {
      // Transcripts can be turned off, and then there is no evidence here.
      return [];
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  }
}

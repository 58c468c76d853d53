/** Follows a Claude Code transcript for the result of an ExitPlanMode call. It reads each byte once, and only the end. */
import { FileFollower } from "@cueloop/signals/internal";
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
  readonly #follower: FileFollower;
  readonly #since: number;
  readonly #calls = new Set<string>();
  #answer: "approved" | "refused" | undefined;

  /** The hook is not told its call's id, and the file trails events. So a result from before `since` is an earlier plan's. */
  constructor(file: string, since: number) {
    this.#follower = new FileFollower(file, { maxBytes: MAX_READ_BYTES });
    this.#since = since;
  }

  answer(): "approved" | "refused" | undefined {
    for (const text of this.#follower.read().split("\n")) {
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
}

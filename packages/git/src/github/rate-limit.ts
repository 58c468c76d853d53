/** Keeps a poll from calling a host that has said that it is called too often, for as long as GitHub asks. */
import { CueloopError } from "@cueloop/schema";
import * as v from "valibot";
import { addressOf, callApi } from "./api.ts";
import { GhError, type GhOptions, ghSaid, parseAnswer, RATE_LIMITED } from "./run-gh.ts";

/** GitHub asks for a pause of at least a minute when it names none, and for a longer one each time. */
const FIRST_PAUSE_MS = 60_000;
const LONGEST_PAUSE_MS = 3_600_000;

const LimitSchema = v.optional(v.object({ remaining: v.number(), reset: v.number() }));
const LimitsSchema = v.object({ resources: v.object({ core: LimitSchema, graphql: LimitSchema }) });

export class RateLimits {
  readonly #pauses = new Map<string, { until: number; count: number }>();

  /** Runs `work`, which calls the host of this pull request, unless that host is being left alone. */
  async run<T>(url: string, options: GhOptions, work: () => Promise<T>): Promise<T> {
    const { host } = addressOf(url);
    const { until = 0, count = 0 } = this.#pauses.get(host) ?? {};
    if (Date.now() < until) throw paused(until);
    try {
      const result = await work();
      // One kind of call can succeed while another is still limited, so the count is kept for a while.
      if (Date.now() > until + LONGEST_PAUSE_MS) this.#pauses.delete(host);
      return result;
    } catch (error) {
      if (!ghSaid(error, RATE_LIMITED)) throw error;
      // Another call that was under way may have met the same limit first.
      const begun = this.#pauses.get(host)?.until ?? 0;
      if (Date.now() < begun) throw paused(begun);
      const pause = {
        until: Date.now() + Math.min(FIRST_PAUSE_MS * 2 ** count, LONGEST_PAUSE_MS),
        count: count + 1,
      };
      this.#pauses.set(host, pause);
      const askedMs = await askedPauseMs(url, options);
      if (askedMs !== undefined) pause.until = Date.now() + Math.min(askedMs, LONGEST_PAUSE_MS);
      throw paused(pause.until);
    }
  }
}

/** Resolves to undefined when GitHub does not say. This call does not count against the hourly limit. */
async function askedPauseMs(url: string, options: GhOptions): Promise<number | undefined> {
  try {
    const answer = await callApi(url, ["rate_limit", "--include"], options);
    const { resources } = parseAnswer(LimitsSchema, answer.subarray(answer.indexOf("\r\n\r\n")));
    const waitsMs = Object.values(resources).map((limit) =>
      limit?.remaining === 0 ? limit.reset * 1000 - Date.now() : 0,
    );
    return Math.max(0, ...waitsMs) || undefined;
  } catch (error) {
    const seconds = error instanceof GhError ? /^retry-after: (\d+)/im.exec(error.output)?.[1] : undefined;
    return Number(seconds) * 1000 || undefined;
  }
}

function paused(until: number): CueloopError {
  const time = new Date(until).toTimeString().slice(0, 5);
  return new CueloopError("gh_failed", "GitHub's rate limit has been reached.", {
    hint: `cueloop asks again after ${time}.`,
  });
}

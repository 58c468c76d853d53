import { CueloopError } from "@cueloop/schema";
import { command, usageError } from "../command.ts";
import { EXIT } from "../command-line/exit-codes.ts";
import { warn } from "../io/output.ts";
import { printer } from "./run/formats.ts";
import { runInDaemon } from "./run/in-daemon.ts";
import { endedBy, type RunCallbacks } from "./run/outcome.ts";
import { turnProgress } from "./run/progress.ts";
import { FLAGS, requestOf } from "./run/request.ts";

/** The codes of the errors that only the command line can cause. */
const BAD_USAGE = ["invalid_params", "bad_prompt", "refused_flag", "unknown_agent", "unsupported"];

function asUsage(error: unknown): never {
  const isUsage = error instanceof CueloopError && BAD_USAGE.includes(error.code);
  throw isUsage ? usageError(error.message, error.hint) : error;
}

const isOn = (value: string | undefined) => value !== undefined && !/^(|0|false|no|off)$/i.test(value);

const verbs = () => import("./run/verbs.ts");

export const run = command({
  summary: "Give an agent one prompt and print its exact reply",
  args: ["[PROMPT]"],
  rest: "AGENT FLAGS",
  flags: FLAGS,
  usageHint: "The agent's own flags go last, after a --, as in: cueloop run PROMPT -- --allowedTools Read",
  details: `The prompt is the argument, stdin, or both. The agent's process stays warm for the next turn.
Exits 1 if the turn failed, 4 if a dialog needs a person, 124 on --timeout and 130 on Ctrl-C.`,
  verbs: {
    list: async () => (await verbs()).list,
    attach: async () => (await verbs()).attach,
    stop: async () => (await verbs()).stop,
  },
  examples: [
    'cueloop run "What does src/cache.ts do?"',
    'git diff | cueloop run --agent codex --output-format json "Review this"',
    'cueloop run --continue "Now fix it" -- --permission-mode acceptEdits',
  ],
  async run({ flags, args: [prompt], rest }) {
    const format = flags["output-format"] ?? (flags.json ? "json" : "text");
    const { env } = process;
    const alone = flags["no-daemon"] || isOn(env.CUELOOP_RUN_NO_DAEMON ?? env.OCP_NO_DAEMON);
    const allowAnyFlag = flags["allow-any-flag"] ?? false;
    if (allowAnyFlag && !alone) {
      throw usageError("--allow-any-flag works only with --no-daemon.", "Add --no-daemon.");
    }
    const request = await requestOf(flags, prompt, rest);

    const interrupt = new AbortController();
    process.on("SIGINT", () =>
      interrupt.signal.aborted ? process.exit(EXIT.interrupted) : interrupt.abort(),
    );
    const out = printer(format);
    const line = turnProgress();
    const callbacks: RunCallbacks = {
      signal: interrupt.signal,
      onEvent(event) {
        out.event(event);
        line.show(event);
      },
      warn,
    };
    const result = await (
      alone
        ? import("./run/alone.ts").then(({ runAlone }) => runAlone(request, callbacks, allowAnyFlag))
        : runInDaemon(request, callbacks)
    )
      .catch(asUsage)
      .finally(() => line.stop());
    out.result(result);
    if (!result.isError) return EXIT.success;
    if (interrupt.signal.aborted) return EXIT.interrupted;
    if (endedBy(result, "needs-input")) return EXIT.personNeeded;
    return endedBy(result, "timeout") ? EXIT.timedOut : EXIT.failure;
  },
});

/** What an agent's hooks run. Its input says whether to open a plan, which the files under `hook/` do, or to note a state. */
import { homeOf } from "@cueloop/config/internal";
import { CueloopError } from "@cueloop/schema";
import { describeIssue } from "@cueloop/schema/internal";
import { reportHookEvent } from "@cueloop/signals/internal";
import * as v from "valibot";
import { command } from "../command.ts";
import { warnOf } from "../io/output.ts";
import { readText } from "../io/read-text.ts";

const InputSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({ hook_event_name: v.optional(v.string()), tool_name: v.optional(v.string()) }),
);
type HookInput = v.InferOutput<typeof InputSchema>;

export const hook = command({
  summary: "Answer an agent's hook, whose JSON is on stdin",
  args: ["AGENT"],
  details:
    "For Claude Code's PermissionRequest on ExitPlanMode, it opens the plan as a review and prints the verdict.\n" +
    "For the start or end of a turn, or a dialog, it notes the agent's state and starts no daemon.\n" +
    "If it fails, it says why on stderr, prints nothing and exits 0, so the agent goes on as if there were no hook.",
  flags: {
    parent: { value: "PID", help: "the process that ran the hook, if this one has been detached from it" },
  },
  examples: ["cueloop hook claude"],
  async run({ args: [agent = ""], flags }) {
    try {
      await dispatch(agent, await readInput(), Number(flags.parent ?? process.ppid));
    } catch (error) {
      warnOf(error);
    }
  },
});

async function dispatch(agent: string, input: HookInput, parent: number): Promise<void> {
  const { hook_event_name: event, tool_name: tool } = input;
  if (/^claude(-code)?$/.test(agent) && event === "PermissionRequest" && tool === "ExitPlanMode") {
    return (await import("./hook/plan-gate.ts")).planGate(input);
  }
  // The event happened just before this process started.
  const at = performance.timeOrigin;
  const env = { ...process.env, PWD: process.cwd() };
  reportHookEvent(homeOf(process.env), { agent, input, parent, at, env });
}

async function readInput(): Promise<HookInput> {
  const parsed = v.safeParse(InputSchema, await readText("-"));
  if (parsed.success) return parsed.output;
  throw new CueloopError("invalid_params", `That is no hook's input: ${describeIssue(parsed.issues[0])}`, {
    hint: "An agent runs this command. See: cueloop hook --help",
  });
}

/** Notes what a hook says of its agent's state, in a file that the daemon reads if it is running. */
import { findProfile } from "@cueloop/agents";
import { agentEnvironment, homeOf } from "@cueloop/config/internal";
import { agentsAbove } from "@cueloop/signals";
import { type Report, writeReport } from "@cueloop/signals/internal";
import * as v from "valibot";

type Status = Pick<Report, "state" | "reason">;

const RUNNING: Status = { state: "running" };
const DONE: Status = { state: "done" };
const PERMISSION: Status = { state: "needs-input", reason: "permission" };

/** By event, or for a Notification by its type. Claude Code and Codex share their names. */
const STATUSES = new Map<unknown, Status>([
  ["UserPromptSubmit", RUNNING],
  ["BeforeAgent", RUNNING],
  ["PermissionRequest", PERMISSION],
  ["permission_prompt", PERMISSION],
  ["ToolPermission", PERMISSION],
  ["Stop", DONE],
  ["Interrupt", DONE],
  ["AfterAgent", DONE],
  ["StopFailure", { state: "done", reason: "error" }],
]);

const Maybe = v.fallback(v.optional(v.pipe(v.string(), v.nonEmpty())), undefined);
const InputSchema = v.object({
  hook_event_name: Maybe,
  notification_type: Maybe,
  session_id: Maybe,
  transcript_path: Maybe,
  agent_id: Maybe,
});

export function reportStatus(name: string, given: unknown, parent: number): void {
  const input = v.parse(InputSchema, given);
  const status = STATUSES.get(input.notification_type ?? input.hook_event_name);
  // A subagent's turn is not its parent's.
  if (!status || input.agent_id) return;
  const [agent] = agentsAbove(parent);
  if (agent?.pid === undefined || agent.profile !== findProfile(name)) return;
  const { kind } = agent.profile;
  writeReport(homeOf(process.env), {
    v: 1,
    kind,
    pid: agent.pid,
    ...status,
    // The start of this process is the nearest to the event.
    at: Math.round(Date.now() - process.uptime() * 1000),
    sessionId: input.session_id,
    transcript: input.transcript_path,
    env: kind === "codex" ? agentEnvironment(process.env) : undefined,
  });
}

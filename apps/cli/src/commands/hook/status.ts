/** Notes what a hook says of its agent's state, in a file that the daemon reads if it is running. */
import { builtInProfiles, findProfile } from "@cueloop/agents";
import { traitsOf } from "@cueloop/agents/internal";
import { agentEnvironment, homeOf } from "@cueloop/config/internal";
import type { Profile } from "@cueloop/schema";
import { agentsAbove } from "@cueloop/signals";
import { writeReport } from "@cueloop/signals/internal";
import * as v from "valibot";

/** A kind that lists no hook events of its own may use those of any other kind. */
function statusOf({ kind }: Profile, event: string | undefined) {
  const own = traitsOf(kind).hookEvents;
  const tables = own ? [own] : builtInProfiles.map((other) => traitsOf(other.kind).hookEvents ?? {});
  return tables.flatMap((table) => Object.entries(table)).find(([name]) => name === event)?.[1];
}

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
  const profile = findProfile(name);
  const status = profile && statusOf(profile, input.notification_type ?? input.hook_event_name);
  // A subagent's turn is not its parent's.
  if (!status || input.agent_id) return;
  const [agent] = agentsAbove(parent);
  if (agent?.pid === undefined || agent.profile !== profile) return;
  const { kind } = agent.profile;
  writeReport(homeOf(process.env), {
    v: 1,
    kind,
    pid: agent.pid,
    ...status,
    // The event happened just before this process started.
    at: Math.round(Date.now() - process.uptime() * 1000),
    sessionId: input.session_id,
    transcript: input.transcript_path,
    env: traitsOf(kind).takesMessagesByCommand ? agentEnvironment(process.env) : undefined,
  });
}

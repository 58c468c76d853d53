/** Turns what an agent has told one of its hooks into a report of that agent's state. */
import path from "node:path";
import { builtInProfiles, findProfile } from "@cueloop/agents";
import { traitsOf } from "@cueloop/agents/internal";
import type { Profile } from "@cueloop/schema";
import * as v from "valibot";
import { agentsAbove } from "./agents-above.ts";
import { writeReport } from "./report.ts";

export interface HookEvent {
  /** The agent's kind or command. */
  agent: string;
  /** The JSON that the hook was given, parsed. */
  input: unknown;
  /** The process that ran the hook. */
  parent: number;
  /** In milliseconds since the epoch. */
  at: number;
  /** The hook's variables, with its folder as `PWD`. */
  env: Readonly<Record<string, string | undefined>>;
}

const Maybe = v.fallback(v.optional(v.pipe(v.string(), v.nonEmpty())), undefined);
const InputSchema = v.object({
  hook_event_name: Maybe,
  notification_type: Maybe,
  session_id: Maybe,
  transcript_path: Maybe,
  agent_id: Maybe,
});

/** A kind that lists no hook events of its own may use those of any other kind. */
function statusOf({ kind }: Profile, event: string | undefined) {
  const own = traitsOf(kind).hookEvents;
  const tables = own ? [own] : builtInProfiles.map((other) => traitsOf(other.kind).hookEvents ?? {});
  return tables.flatMap((table) => Object.entries(table)).find(([name]) => name === event)?.[1];
}

/** Names the variables that are needed to run the agent's own command, if that is how it takes Messages. */
export function commandVariables({ kind, transcript }: Profile): string[] {
  const { takesMessagesByCommand, folderVariables = [] } = traitsOf(kind);
  if (!takesMessagesByCommand) return [];
  return ["PATH", "HOME", "XDG_CONFIG_HOME", transcript?.dir_variable ?? [], folderVariables].flat();
}

function commandEnvironment(profile: Profile, env: HookEvent["env"]): Record<string, string> | undefined {
  const entries = commandVariables(profile).flatMap((name) => {
    const value = env[name];
    if (!value) return [];
    return [[name, name === "PATH" ? value : path.resolve(env.PWD ?? "/", value)]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function reportHookEvent(home: string, event: HookEvent): void {
  const input = v.parse(InputSchema, event.input);
  const profile = findProfile(event.agent);
  const status = profile && statusOf(profile, input.notification_type ?? input.hook_event_name);
  // A subagent's turn is not its parent's.
  if (!status || input.agent_id) return;
  const [agent] = agentsAbove(event.parent);
  if (agent?.pid === undefined || agent.profile !== profile) return;
  writeReport(home, {
    v: 1,
    kind: profile.kind,
    pid: agent.pid,
    ...status,
    at: Math.round(event.at),
    sessionId: input.session_id,
    transcript: input.transcript_path,
    env: commandEnvironment(profile, event.env),
  });
}

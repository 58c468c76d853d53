/** Which agents a process runs under. */
import { findProfile, recogniseProcess } from "@cueloop/agents";
import { ancestorsOf, type ProcessCommand } from "@cueloop/processes/internal";
import type { Profile } from "@cueloop/schema";

export interface AgentProcess {
  profile: Profile;
  /** Absent for Codex's shared server, which runs the turns of every terminal and belongs to none. */
  pid?: number;
}

/** The agents that are that process or its ancestors, nearest first, each by the pid that its Pane would have. */
export function agentsAbove(pid: number): AgentProcess[] {
  // An agent may be several processes, each the child of the last.
  const runs: { profile: Profile | undefined; members: ProcessCommand[] }[] = [];
  let shared: Profile | undefined;
  for (const member of ancestorsOf(pid)) {
    if (member.argv.includes("app-server") && /codex[^/]*$/.test(member.argv[0] ?? "")) {
      // Whatever started that server is not the agent whose turn it is running.
      shared = findProfile("codex");
      break;
    }
    const profile = recogniseProcess([member])?.profile;
    const last = runs.at(-1);
    if (last && last.profile === profile) last.members.unshift(member);
    else runs.push({ profile, members: [member] });
  }
  const agents = runs.flatMap(({ profile, members }) =>
    profile ? [{ profile, pid: recogniseProcess(members)?.process.pid }] : [],
  );
  return shared ? [...agents, { profile: shared }] : agents;
}

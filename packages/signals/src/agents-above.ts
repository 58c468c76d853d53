/** Which agents a process runs under. */
import { builtInProfiles, recogniseProcess } from "@cueloop/agents";
import { traitsOf } from "@cueloop/agents/internal";
import { ancestorsOf, type ProcessCommand } from "@cueloop/processes/internal";
import type { Profile } from "@cueloop/schema";

export interface AgentProcess {
  profile: Profile;
  /** Absent for a shared server, such as Codex's, which runs the turns of every terminal and belongs to none. */
  pid?: number;
}

function isSharedServer(kind: string, { argv }: ProcessCommand): boolean {
  const server = traitsOf(kind).sharedServer;
  return server !== undefined && argv.includes(server.argument) && RegExp(server.program).test(argv[0] ?? "");
}

/** Returns the agents that are that process or its ancestors, nearest first, each by the pid that its Pane would have. */
export function agentsAbove(pid: number): AgentProcess[] {
  // An agent may be several processes, each the child of the last.
  const runs: { profile: Profile | undefined; members: ProcessCommand[] }[] = [];
  let shared: Profile | undefined;
  for (const member of ancestorsOf(pid)) {
    shared = builtInProfiles.find(({ kind }) => isSharedServer(kind, member));
    // Whatever started a shared server is not the agent whose turn that server is running.
    if (shared) break;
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

/** Which agents a process runs under. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { findProfile, recogniseProcess } from "@cueloop/agents";
import { errorCode, type Profile } from "@cueloop/schema";

interface Process {
  pid: number;
  ppid: number;
  argv: string[];
}

export interface AgentProcess {
  profile: Profile;
  /** Absent for Codex's shared server, which runs the turns of every terminal and belongs to none. */
  pid?: number;
}

const PS_TIMEOUT_MS = 3_000;

function statOf(pid: number): [state?: string, ppid?: string] {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
  // The name before these may hold anything, brackets too.
  const [state, ppid] = stat.slice(stat.lastIndexOf(")") + 2).split(" ", 2);
  return [state, ppid];
}

function fromProc(pid: number): Process | undefined {
  try {
    const [state, ppid] = statOf(pid);
    const argv = fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").replace(/\0+$/, "").split("\0");
    return state === "Z" ? undefined : { pid, ppid: Number(ppid), argv };
  } catch {
    // It has ended.
    return undefined;
  }
}

function fromPs(): (pid: number) => Process | undefined {
  const args = ["-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "args="];
  const output = execFileSync("/bin/ps", args, {
    encoding: "utf8",
    timeout: PS_TIMEOUT_MS,
    maxBuffer: Infinity,
  });
  const all = output.split("\n").map((line) => {
    const [pid, ppid, ...argv] = line.trim().split(/\s+/);
    return { pid: Number(pid), ppid: Number(ppid), argv };
  });
  return (pid) => all.find((known) => known.pid === pid);
}

/** False also for one that has exited and was never reaped, as happens in a container with no init. */
export function isRunning(pid: number): boolean {
  try {
    // To `kill`, 0 and less name whole groups.
    if (pid <= 0) return false;
    process.kill(pid, 0);
    return process.platform !== "linux" || statOf(pid)[0] !== "Z";
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** That process and its ancestors, nearest first. */
export function ancestorsOf(pid: number): Process[] {
  const read = process.platform === "linux" ? fromProc : fromPs();
  const line = new Map<number, Process>();
  for (let next = read(pid); next && !line.has(next.pid); next = read(next.ppid)) line.set(next.pid, next);
  return [...line.values()];
}

/** The agents that are that process or its ancestors, nearest first, each by the pid that its Pane would have. */
export function agentsAbove(pid: number): AgentProcess[] {
  // An agent may be several processes, each the child of the last.
  const runs: { profile: Profile | undefined; members: Process[] }[] = [];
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

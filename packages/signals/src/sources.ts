/** Where an agent process states what it is doing: in a status file of its own, or else in a report. */
import path from "node:path";
import { parseSignal, type Signal, signalPath } from "@cueloop/agents";
import type { Profile } from "@cueloop/schema";
import { parseReport, readOrEmpty, reportPath } from "./report.ts";

export interface SignalSource {
  file: string;
  parse: (text: string) => Signal | undefined;
}

interface Agent {
  pid: number;
  /** cueloop's home. */
  home: string;
  /** Without `HOME` in it, the agent's own file is not looked for. */
  env?: Readonly<Record<string, string | undefined>>;
  cwd?: string;
}

/** Returns the files that may hold the agent's state, the most reliable first. */
export function signalSources(profile: Profile, { pid, home, env = {}, cwd = "/" }: Agent): SignalSource[] {
  const reported: SignalSource = {
    file: path.resolve(cwd, reportPath(home, pid)),
    parse(text) {
      const report = parseReport(text, { kind: profile.kind, pid });
      if (!report) return undefined;
      const { state, reason, at, sessionId, socket } = report;
      return { state, reason, at, sessionId, socket, fromHook: true };
    },
  };
  const own = env.HOME && signalPath(profile, { pid, env, home: env.HOME });
  if (!own) return [reported];
  return [{ file: path.resolve(cwd, own), parse: (text) => parseSignal(profile, text, pid) }, reported];
}

export function readSignal(profile: Profile, agent: Agent): Signal | undefined {
  for (const { file, parse } of signalSources(profile, agent)) {
    const signal = parse(readOrEmpty(file));
    if (signal) return signal;
  }
  return undefined;
}

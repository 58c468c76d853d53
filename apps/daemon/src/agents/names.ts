/** Finds the agent that a person or a script means, and names an agent in a message. It does no I/O. */
import path from "node:path";
import { commandName, findProfile } from "@cueloop/agents";
import type { CallerEvidence } from "@cueloop/review/internal";
import { printableLine } from "@cueloop/schema";
import { hasLeft } from "@cueloop/schema/internal";
import type { HostedAgent } from "./host.ts";

/** The ways in which a word can fit an agent, closest first. */
const NAMES: ((agent: HostedAgent & { givenName?: string }) => (string | undefined)[])[] = [
  ({ id, sessionId }) => [id, sessionId],
  ({ givenName }) => [givenName],
  ({ name }) => [name],
  ({ kind }) => {
    const profile = findProfile(kind);
    return [kind, profile && commandName(profile)];
  },
  ({ cwd }) => [path.basename(cwd)],
];

/** Returns the agents that fit the word most closely. One that has left counts only if no live one fits as well. */
export function agentsNamed<T extends HostedAgent>(word: string, agents: T[]): T[] {
  for (const namesOf of NAMES) {
    const fitting = agents.filter((agent) => namesOf(agent).includes(word));
    const live = fitting.filter((agent) => !hasLeft(agent));
    if (fitting.length > 0) return live.length > 0 ? live : fitting;
  }
  return [];
}

/** Returns the nearest agent above a caller. Where a sandbox hides the processes, the conversation's id tells. */
export function agentOfCaller<T extends HostedAgent>(caller: CallerEvidence, agents: T[]): T | undefined {
  const live = agents.filter((agent) => !hasLeft(agent));
  const [above] = caller.ancestors.flatMap((pid) => live.filter((agent) => agent.pid === pid));
  const sessionId = caller.agents[0]?.sessionId;
  return above ?? live.find((agent) => sessionId !== undefined && agent.sessionId === sessionId);
}

/** Returns the name that the person gave an agent, or else its kind and place, as in `Codex (docs) in %12` or `Codex in shop`. */
export function agentInWords(
  agent: Pick<HostedAgent, "kind" | "cwd" | "inPane" | "chosenName"> & { givenName?: string },
): string {
  const { givenName, chosenName, kind, cwd, inPane } = agent;
  const label = inPane?.label ?? findProfile(kind)?.label ?? kind;
  const place = inPane?.id ?? path.basename(cwd);
  const words = [label, chosenName && `(${chosenName})`, place && `in ${place}`];
  return printableLine(givenName ?? words.filter(Boolean).join(" "));
}

/** Tells an agent's command from a person's. An agent's may have a terminal too, as in Gemini CLI. */
import { isatty } from "node:tty";
import { type MarkedAgent, markedAgents } from "@cueloop/config/internal";

let known: Promise<MarkedAgent[]> | undefined;

/** Resolves to the agents that this command runs under. */
export function callingAgents(): Promise<MarkedAgent[]> {
  return (known ??= findAgents());
}

async function findAgents(): Promise<MarkedAgent[]> {
  const marked = markedAgents(process.env);
  const mayBePerson = process.env.TMUX && [0, 1, 2].some((descriptor) => isatty(descriptor));
  if (marked.length === 0 || !mayBePerson) return marked;
  return (await import("./inherited-markers.ts")).withoutInherited(marked);
}

/** Tells the person where an agent is, when cueloop cannot take them there. It does no I/O. */
import type { Surroundings } from "@cueloop/processes/internal";
import { printableLine } from "@cueloop/schema";

const TERMINAL_NAMES: Record<string, string> = {
  vscode: "VS Code",
  ghostty: "Ghostty",
  "iTerm.app": "iTerm2",
  Apple_Terminal: "Terminal",
};

const AGENTS_OF_HOSTS: Record<string, string> = {
  process: "an agent that was started plainly in a terminal",
  run: "an agent of cueloop run",
  wrap: "an agent under cueloop wrap",
};

/** Names a host's agents in the person's words, since "host" is a word for scripts. */
export function anAgentOf(hostName: string): string {
  return AGENTS_OF_HOSTS[hostName] ?? `an agent in ${hostName}`;
}

function programOf(env: Surroundings["env"]): string | undefined {
  if (env.ZELLIJ_SESSION_NAME) return `the Zellij session ${env.ZELLIJ_SESSION_NAME}`;
  if (env.STY) return `the screen session ${env.STY}`;
  return env.TERM_PROGRAM ? (TERMINAL_NAMES[env.TERM_PROGRAM] ?? env.TERM_PROGRAM) : undefined;
}

/** `surroundings` are those of the process that has the person's terminal. */
export function whereabouts(cwd: string, surroundings: Surroundings | undefined): string {
  if (!surroundings?.terminal) return printableLine(`It is in its own terminal, in ${cwd}.`);
  const program = programOf(surroundings.env) ?? "the terminal";
  return printableLine(`It is in ${program} on ${surroundings.terminal}, in ${cwd}.`);
}

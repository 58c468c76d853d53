/** Maps the names that people type to Profiles, and back. */
import type { Profile } from "@cueloop/schema";
import { builtInProfiles } from "./profiles/index.ts";

/** Returns the Profile with this kind, or else with this command: `claude-code` and `claude` name the same one. */
export function findProfile(
  name: string,
  profiles: readonly Profile[] = builtInProfiles,
): Profile | undefined {
  return (
    profiles.find(({ kind }) => kind === name) ??
    profiles.find(({ identity }) => identity.commands.includes(name))
  );
}

/** What people call the agent on a command line. */
export const commandName = ({ identity, kind }: Profile): string => identity.commands[0] ?? kind;

/** Returns the names of the agents that `cueloop run` can drive. */
export const drivableAgentNames = (profiles: readonly Profile[] = builtInProfiles): string[] =>
  profiles.filter(({ run }) => run).map(commandName);

/** `cueloop run` drives the first built-in agent unless it is told another. */
export const defaultAgentName = (): string => drivableAgentNames()[0] ?? "";

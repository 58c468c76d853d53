/** From a name that a person types to a Profile, and back. */
import type { Profile } from "@cueloop/schema";
import { builtInProfiles } from "./profiles/index.ts";

/** The Profile with this kind, or else with this command: `claude-code` and `claude` name the same one. */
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

/** Chooses the agent that criticises a Thread, and gives its Profile in its read-only form. */
import { commandName, findProfile } from "@cueloop/agents";
import { CueloopError, printableLine, type Profile } from "@cueloop/schema";

interface Choice {
  profiles: readonly Profile[];
  /** The kinds that were asked for, best first. By default, every kind that can be a critic. */
  wanted: string[] | undefined;
  authorKinds: string[];
  isInstalled: (profile: Profile) => boolean;
}

const names = (profiles: readonly Profile[]) => profiles.map(commandName).join(", ");
const ableAmong = (profiles: readonly Profile[]) => profiles.filter(({ run }) => run?.read_only);

/** Throws unless the name is that of an agent that can be kept from writing. */
function criticNamed(name: string, profiles: readonly Profile[]): Profile {
  const profile = findProfile(name, profiles);
  if (profile?.run?.read_only) return profile;
  const hint = `Use one of ${names(ableAmong(profiles))}.`;
  if (!profile)
    throw new CueloopError("unknown_agent", `There is no agent "${printableLine(name.slice(0, 100))}".`, {
      hint,
    });
  const message = `${profile.label} cannot be a critic, because cueloop knows no sure way to keep it from writing.`;
  throw new CueloopError("unsupported", message, { hint });
}

/** An agent of the author's own kind is taken only when no other is installed. */
export function chooseCritic({ profiles, wanted, authorKinds, isInstalled }: Choice): Profile {
  const able = wanted?.length ? wanted.map((name) => criticNamed(name, profiles)) : ableAmong(profiles);
  const installed = able.filter(isInstalled);
  const authors = authorKinds.map((kind) => findProfile(kind, profiles)?.kind);
  const chosen = installed.find(({ kind }) => !authors.includes(kind)) ?? installed[0];
  if (chosen) return chosen;
  const missing = able.length === 1 ? `${names(able)} is not` : `none of ${names(able)} is`;
  throw new CueloopError("agent_not_found", `No critic is installed: ${missing} on the PATH.`, {
    hint: "Install it, or name another with: cueloop critique REVIEW --agent KIND",
  });
}

export function readOnly(profile: Profile): Profile {
  const { run } = profile;
  if (!run?.read_only) throw new Error(`${profile.label} has no read-only mode.`);
  const { args = [], env, files } = run.read_only;
  return {
    ...profile,
    run: {
      ...run,
      args: [...run.args, ...args],
      env: { ...run.env, ...env },
      files: { ...run.files, ...files },
    },
  };
}

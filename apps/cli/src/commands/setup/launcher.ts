/** How other programs are told to run cueloop, and how setup recognises such an entry later. */
import fs from "node:fs";
import path from "node:path";
import { commandName } from "@cueloop/agents";
import type { Profile } from "@cueloop/schema";
import { shellWord } from "@cueloop/schema/internal";
import { statusHookScript } from "@cueloop/signals/internal";
import which from "which";
import { SCRIPT } from "../../environment/own-program.ts";

/** npx and `npm run` put this folder on the PATH for one command only. */
const TEMPORARY_BIN = /\/node_modules\/\.bin$/;

export const NAME_TAKEN = [
  'it has another MCP server named "cueloop".',
  "Rename that one, and run cueloop setup again.",
] as const;

/** A relative folder on the PATH does not count, since other programs will look from other folders. */
function allOnPath(name: string, env: NodeJS.ProcessEnv): string[] {
  const found = which.sync(name, { path: env.PATH ?? "", all: true, nothrow: true }) ?? [];
  return found.filter((file) => path.isAbsolute(file));
}

export const onPath = (name: string, env: NodeJS.ProcessEnv): string | undefined => allOnPath(name, env)[0];

/** The bare name outlasts an upgrade of Node or of cueloop, and suits dotfiles that machines share. */
export function cueloopArgv(env: NodeJS.ProcessEnv): string[] {
  const stays = allOnPath("cueloop", env).some((file) => !TEMPORARY_BIN.test(path.dirname(file)));
  return stays ? ["cueloop"] : [process.execPath, fs.realpathSync(SCRIPT)];
}

export const shellLine = (argv: string[]): string => argv.map(shellWord).join(" ");

/**
 * `exec` keeps a login shell such as fish out of the way, and leaves the agent as the script's parent. The script does
 * not read the three words after it, by which setup knows the hook as its own.
 */
export const statusHookCommand = (profile: Profile, event: string): string =>
  `exec sh -c '${statusHookScript(profile, event)}' cueloop hook ${commandName(profile)}`;

export const isOurHook = (command: string): boolean =>
  /(?:^|[\s/'"])cueloop(?:\.cjs)?['"]? hook [\w-]+$/.test(command);

export const isOurServer = (words: unknown[]): words is string[] =>
  words.every((word) => typeof word === "string") &&
  /(?:^|\/)cueloop(?:\.cjs|@.*)?$/.test(words[words.indexOf("mcp") - 1] ?? "");

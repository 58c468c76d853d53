import type { RunOptions } from "../run/environment.ts";
import { askGit } from "../run/run-git.ts";

/** Returns the shell commands of the clean filters that git is configured with here, as one text. */
export async function readFilterCommands(cwd: string, { env, signal }: RunOptions): Promise<string> {
  const pattern = "^filter\\..+\\.(clean|process)$";
  return (await askGit({ cwd, env, signal }, ["config", "--get-regexp", pattern])) ?? "";
}

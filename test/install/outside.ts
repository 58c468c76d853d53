/** Runs npm and the repository's scripts as a person would, not as a child of `npm test`. */
import { execFile } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { aRepo } from "@cueloop/testkit";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** An install downloads, and one from git also builds. */
export const INSTALL_TIMEOUT_MS = 900_000;

/** The registry settings stay. What `npm test` has set for its own script does not. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(?:npm_(?:lifecycle|package|config_(?:local_|global_)?prefix)|NODE_ENV$|VITEST)/.test(name),
  ),
);

export async function run(command: string, args: string[], cwd: string): Promise<string> {
  try {
    return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: Infinity })).stdout;
  } catch (error) {
    // tsc says what is wrong on stdout.
    throw new Error(`${error.message}${error.stdout ?? ""}`, { cause: error });
  }
}

/** A repository of the files as they are now, so that work not yet committed is tested too. */
export async function aCopyOfTheWorkspace(isWanted = (_name: string) => true) {
  const copy = aRepo();
  const listed = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], ROOT);
  for (const name of listed.split("\0").filter((name) => name && fs.existsSync(`${ROOT}/${name}`))) {
    if (isWanted(name)) fs.cpSync(`${ROOT}/${name}`, `${copy.dir}/${name}`);
  }
  copy.sh("commit");
  return copy;
}

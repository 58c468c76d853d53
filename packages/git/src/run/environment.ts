/** Decides which of the caller's environment variables git runs with. */
import path from "node:path";

export interface RunOptions {
  /**
   * The environment that git and gh run with, including `GIT_DIR`, `GIT_WORK_TREE` and `GIT_INDEX_FILE`.
   * The default is this process's environment, without the variables that point git at another repository.
   */
  env?: NodeJS.ProcessEnv;
  /** Aborting ends the child processes, removes temporary files, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** These variables say where git and its configuration are, and how it fetches missing objects. */
const SETUP_VARIABLES =
  /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|EXEC_PATH|SS[HL].*|ASKPASS|PROXY_.*|HTTP_.*|LFS_.*)$/;

/** These variables choose the repository, its index and its objects. Git sets some of them for a hook. */
const REPOSITORY_VARIABLES = new Set([
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_COMMON_DIR",
  "GIT_OBJECT_DIRECTORY",
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_CEILING_DIRECTORIES",
  "GIT_DISCOVERY_ACROSS_FILESYSTEM",
  "GIT_CONFIG_PARAMETERS",
  "GIT_NO_REPLACE_OBJECTS",
]);

/** Every other `GIT_*` variable is dropped, because some of them change the format of a diff. */
export function gitEnvironment(env: NodeJS.ProcessEnv | undefined): NodeJS.ProcessEnv {
  const isKept = (name: string) =>
    !name.startsWith("GIT_") ||
    SETUP_VARIABLES.test(name) ||
    (env !== undefined && REPOSITORY_VARIABLES.has(name));
  return {
    ...Object.fromEntries(Object.entries(env ?? process.env).filter(([name]) => isKept(name))),
    LC_ALL: "C",
    GIT_ATTR_NOSYSTEM: "1",
    GIT_FLUSH: "0",
    // Without this, looking into a submodule refreshes the submodule's index.
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
  };
}

/**
 * Returns `env` with a relative `GIT_DIR` or `GIT_WORK_TREE` resolved against `cwd`. Call it once on the caller's
 * environment, because a capture and a watch run git in the root of the work tree and not in the caller's folder.
 */
export function resolveGitPaths<Env extends NodeJS.ProcessEnv>(cwd: string, env: Env): Env {
  const resolved = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"].flatMap((name) => {
    const value = env[name];
    return value ? [[name, path.resolve(cwd, value)]] : [];
  });
  return { ...env, ...Object.fromEntries(resolved) };
}

/** Returns `env` for running git in another repository, such as a submodule. */
export function withoutRepository(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isKept = (name: string) => name === "GIT_CONFIG_PARAMETERS" || !REPOSITORY_VARIABLES.has(name);
  return Object.fromEntries(Object.entries(env).filter(([name]) => isKept(name)));
}

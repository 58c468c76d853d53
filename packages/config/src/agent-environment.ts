import path from "node:path";

/** A Profile that names a `dir_variable` or a `home_variable` needs it here too. */
const FOLDERS =
  /^(?:HOME|CLAUDE_CONFIG_DIR|CODEX_HOME|CODEX_SQLITE_HOME|GEMINI_CLI_HOME|OPENCODE_CONFIG_DIR|XDG_CONFIG_HOME|PI_CODING_AGENT_DIR|HERDR_SOCKET_PATH)$/;
const WORDS = /^(?:PATH|CODEX_THREAD_ID|HERDR_ENV|HERDR_PANE_ID|HERDR_SESSION)$/;

/** The variables that say which agent a command runs under, and where agents keep their files. None is a secret. */
export function agentEnvironment(env: NodeJS.ProcessEnv): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => {
      if (value && FOLDERS.test(name)) return [[name, path.resolve(value)]];
      return value && WORDS.test(name) ? [[name, value]] : [];
    }),
  );
}

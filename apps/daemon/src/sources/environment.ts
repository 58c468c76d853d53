/**
 * Decides which of an opener's environment variables may be stored, and keeps the values of all others out of
 * error messages. A variable is stored only if it is listed here, so an unknown one is treated as a secret.
 */
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { StoredEnvironment, ThreadRecord } from "@cueloop/review/internal";

export type Environment = Record<string, string>;

const STORED_NAMES = new Set(
  `PATH HOME USER LOGNAME TMPDIR LANG LD_LIBRARY_PATH DEVELOPER_DIR
  XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS
  SSH_AUTH_SOCK SSL_CERT_FILE SSL_CERT_DIR NO_PROXY no_proxy
  GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES
  GIT_CEILING_DIRECTORIES GIT_DISCOVERY_ACROSS_FILESYSTEM GIT_NO_REPLACE_OBJECTS GIT_EXEC_PATH GIT_SSL_CAINFO
  GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM
  JJ_CONFIG GH_HOST GH_REPO GH_CONFIG_DIR CUELOOP_GH`.split(/\s+/),
);
/** A proxy is stored without its credentials, so that a later request fails there and does not go around it. */
const PROXY_NAME = /^(?:https?|all)_proxy$/i;
const URL_CREDENTIALS = /^(\w+:\/\/)?(.*)@/s;

/** Git takes a missing file here for an empty one, and then gives another diff with no error. */
const FILE_NAMES = ["GIT_INDEX_FILE", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"];

/** The values of these git settings are paths or switches. */
const STORED_SETTING =
  /^(?:core\.(?:excludesfile|attributesfile|autocrlf|eol|filemode|ignorecase|symlinks)|safe\.\w+|include\.path)$/i;
/** These git settings can change a diff. Others, such as credentials and the user's name, cannot. */
const DIFF_SETTING =
  /^(?!core\.(?:editor|pager|askpass|sshcommand|hookspath|fsmonitor)$)(?:core|filter|diff|include|includeif|submodule|attr|index|sparse)\./i;

/** A shorter value would match ordinary words. */
const MIN_SECRET_CHARS = 6;

/** `repoRoot` is the folder that git resolves a relative file name against. */
function toStoredEnvironment(env: Environment, repoRoot: string): StoredEnvironment {
  const variables: Environment = {};
  for (const [name, value] of Object.entries(env).toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    if (STORED_NAMES.has(name)) variables[name] = value;
    else if (PROXY_NAME.test(name)) variables[name] = value.replace(URL_CREDENTIALS, "$1");
  }

  const withheld: string[] = [];
  let count = 0;
  for (let n = 0; n < Number(env.GIT_CONFIG_COUNT); n++) {
    const key = env[`GIT_CONFIG_KEY_${n}`];
    if (key === undefined) break;
    if (STORED_SETTING.test(key)) {
      variables[`GIT_CONFIG_KEY_${count}`] = key;
      variables[`GIT_CONFIG_VALUE_${count}`] = env[`GIT_CONFIG_VALUE_${n}`] ?? "";
      variables.GIT_CONFIG_COUNT = String(++count);
    } else if (DIFF_SETTING.test(key)) withheld.push(`GIT_CONFIG_VALUE_${n}`);
  }
  // `git -c` passes its settings to hooks and aliases in this variable, as 'key'='value'.
  const keys = env.GIT_CONFIG_PARAMETERS?.match(/(?<=(?:^|\s)')[^'=]+/g);
  if (keys?.some((key) => DIFF_SETTING.test(key))) withheld.push("GIT_CONFIG_PARAMETERS");

  const files = FILE_NAMES.flatMap((name) => (env[name] ? path.resolve(repoRoot, env[name]) : []));
  return { variables, withheld, files: files.filter((file) => fs.existsSync(file)) };
}

/** Returns the Thread with the part of `env` that may be stored. A caller that sent none changes nothing. */
export function withEnvironment(record: ThreadRecord, env: Environment | undefined): ThreadRecord {
  const environment = env && toStoredEnvironment(env, record.workspace.repoRoot);
  return !environment || isDeepStrictEqual(environment, record.environment)
    ? record
    : { ...record, environment };
}

/** Names the files and variables that a diff was first taken with, and that are now gone. */
export function lostInputs(stored: StoredEnvironment | undefined, isRestored: boolean): string[] {
  if (!stored) return [];
  return [...stored.files.filter((file) => !fs.existsSync(file)), ...(isRestored ? stored.withheld : [])];
}

/**
 * Replaces every value that is not stored by the name of its variable, since git, a filter or gh may print one.
 * A value that occurs in `known`, which is what the caller asked for, is no secret.
 */
export function redact(text: string, env: Environment, known: string): string {
  const { variables } = toStoredEnvironment(env, "/");
  const plain = [known, ...Object.values(variables)].join("\n");
  const secrets = Object.entries(env)
    .flatMap(([name, value]) => secretsIn(name, value).map((secret) => ({ name, secret })))
    .filter(({ secret }) => secret.length >= MIN_SECRET_CHARS && !plain.includes(secret))
    .toSorted((a, b) => b.secret.length - a.secret.length);
  return secrets.reduce((result, { name, secret }) => result.replaceAll(secret, () => `$${name}`), text);
}

/** A program may print only a part of a value: the password of an address, or the token in a header or a command. */
function secretsIn(name: string, value: string): string[] {
  const credentials = URL_CREDENTIALS.exec(value)?.[2]?.split(":") ?? [];
  const words = /^GIT_CONFIG_(?:VALUE_|PARAMETERS)/.test(name) ? value.split(/[\s'"=]+/) : [];
  return [value, ...credentials, ...words];
}

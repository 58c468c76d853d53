/** Reads the settings. It never throws: what is wrong becomes a warning, and its default is used. */
import fs from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { printableLine } from "@cueloop/schema";
import * as v from "valibot";
import { formatDuration } from "./duration.ts";
import { readToml } from "./read-toml.ts";
import {
  isDuration,
  PERSONAL_KEYS,
  repositoryMaySet,
  type Settings,
  SettingsSchema,
  WHOLE_LISTS,
} from "./settings-schema.ts";

export type { ReviewAction, ThemeName, ThemeToken } from "./screen-words.ts";

export { type RunLimits, runLimits } from "./run-limits.ts";
export type { Settings };
export type CheckSettings = NonNullable<Settings["checks"]>[number];

export interface LoadedSettings {
  settings: Settings;
  /** The user's file, whether or not it exists. */
  file: string;
  /** For each dotted key that a file sets, that file. */
  sources: Record<string, string>;
  /** Each names its file, and its key or line. */
  warnings: string[];
  /** What those warnings are about, for a program that must know whether a setting is in doubt. */
  ignored: Ignored[];
  /** The checks of the repository's file. They are not among the settings, because the person has to allow them. */
  proposedChecks?: CheckSettings[];
}

/** A file, or a part of one, that could not be used. */
export interface Ignored {
  file: string;
  /** The dotted key of each value in that part, as it was written. Absent for the whole file. */
  keys?: string[];
  warning: string;
}

export interface SettingsPlace {
  env?: NodeJS.ProcessEnv;
  /** A folder in a repository whose `.cueloop/config.toml` goes on top of the user's file. */
  cwd?: string;
}

type Table = Record<string, unknown>;

interface Layer {
  personal: boolean;
  accept(key: string): void;
  proposeChecks(checks: unknown): void;
  /** `at` is the key that the warning names, where the fault lies deeper than `key`. `part` is what is ignored. */
  refuse(key: string, value: unknown, problem: string, at?: string, part?: string): void;
}

export function loadSettings({ env = process.env, cwd }: SettingsPlace = {}): LoadedSettings {
  const file = userFile(env);
  const values: Table = {};
  const sources: Record<string, string> = {};
  const ignored: Ignored[] = [];
  let proposedChecks: CheckSettings[] | undefined;
  for (const source of new Set([file, cwd && repositoryFile(cwd)])) {
    if (!source) continue;
    const ignore = (text: string, keys?: string[]) =>
      ignored.push({ file: source, keys, warning: printableLine(`${source}: ${text}`) });
    const read = readToml(source);
    if (!read) {
      if (source === file && env.CUELOOP_CONFIG)
        ignore("CUELOOP_CONFIG names this file, which does not exist.");
    } else if ("problem" in read) ignore(`${read.problem}. The whole file is ignored.`);
    else {
      overlay(values, read.table, entriesOf(SettingsSchema) ?? {}, "", {
        personal: source === file,
        accept: (key) => (sources[key] = source),
        proposeChecks: (checks) => (proposedChecks = v.parse(SettingsSchema, { checks }).checks),
        refuse: (key, value, problem, at = key, part = "It") =>
          ignore(`${at}: ${problem}. ${part} is ignored.`, keysIn(key, value)),
      });
    }
  }
  const warnings = ignored.map(({ warning }) => warning);
  return { settings: v.parse(SettingsSchema, values), file, sources, warnings, ignored, proposedChecks };
}

/** The dotted key of every setting, whether or not it has a value. */
export function settingKeys(): string[] {
  const below = (schema: object, key: string[]): string[] => {
    const entries = entriesOf(schema);
    if (!entries) return [key.join(".")];
    return Object.entries(entries).flatMap(([name, inner]) => below(inner, [...key, name]));
  };
  return below(SettingsSchema, []);
}

/** A setting's value as a file would give it, with a unit if it is a duration. */
export function settingText(key: string, value: unknown): string {
  const schema = key.split(".").reduce<object>((above, name) => schemaBelow(above, name), SettingsSchema);
  return JSON.stringify(typeof value === "number" && isDuration(schema) ? formatDuration(value) : value);
}

/** A number in a key stands for an entry of a list, as in `checks.0.timeout`. */
function schemaBelow(above: object, name: string): object {
  const entry = (above as { wrapped?: { item?: object } }).wrapped?.item;
  return entry ?? entriesOf(above)?.[name] ?? {};
}

/** Returns a reader of the user's settings for a long-lived process. It gives the same object until the file changes. */
export function settingsReader(env: NodeJS.ProcessEnv = process.env): () => LoadedSettings {
  let kept: { stamp: string; loaded: LoadedSettings } | undefined;
  return () => {
    const stamp = stampOf(userFile(env));
    if (kept?.stamp !== stamp) kept = { stamp, loaded: loadSettings({ env }) };
    return kept.loaded;
  };
}

function stampOf(file: string): string {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "absent";
  } catch {
    // The file cannot be read. Loading the settings reports the reason.
    return "unreadable";
  }
}

function userFile(env: NodeJS.ProcessEnv): string {
  const folder = env.XDG_CONFIG_HOME || path.join(env.HOME || homedir(), ".config");
  return path.resolve(env.CUELOOP_CONFIG || path.join(folder, "cueloop", "config.toml"));
}

function repositoryFile(folder: string): string | undefined {
  if ([".git", ".jj"].some((name) => fs.existsSync(path.join(folder, name))))
    return path.join(folder, ".cueloop", "config.toml");
  return path.dirname(folder) === folder ? undefined : repositoryFile(path.dirname(folder));
}

const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

function keysIn(key: string, value: unknown): string[] {
  const inner = [value]
    .flat()
    .filter(isTable)
    .flatMap((table) => Object.entries(table));
  return inner.length === 0 ? [key] : inner.flatMap(([name, part]) => keysIn(`${key}.${name}`, part));
}

/** Returns the keys of a schema that is a table, and undefined for a schema that is a value. */
function entriesOf(schema: object): v.ObjectEntries | undefined {
  if ("entries" in schema) return schema.entries as v.ObjectEntries;
  return "pipe" in schema && Array.isArray(schema.pipe) ? entriesOf(schema.pipe.at(-1) as object) : undefined;
}

/** Copies into `values` each key of `given` that is known, allowed and valid. */
function overlay(values: Table, given: Table, entries: v.ObjectEntries, prefix: string, layer: Layer): void {
  for (const [name, value] of Object.entries(given)) {
    const key = prefix + name;
    const schema = Object.hasOwn(entries, name) ? entries[name] : undefined;
    const inner = schema && entriesOf(schema);
    const kept = values[name];
    const usableValue = () =>
      usablePart(key, value, (part) => schema && v.safeParse(schema, part).issues?.[0], layer);
    if (!schema)
      layer.refuse(key, value, `There is no such setting. Known here: ${Object.keys(entries).join(", ")}`);
    else if (inner && isTable(value)) {
      overlay((values[name] = isTable(kept) ? kept : {}), value, inner, `${key}.`, layer);
    } else if (inner) layer.refuse(key, value, `Expected a table. Write it as [${key}]`);
    else if (!layer.personal && key === "checks") layer.proposeChecks(usableValue());
    else if (!layer.personal && !repositoryMaySet(key)) {
      layer.refuse(key, value, "A repository may set only looks and keys. Move it to your own file");
    } else if (!layer.personal && PERSONAL_KEYS.includes(key)) {
      layer.refuse(key, value, "A repository cannot choose the key for this. Move it to your own file");
    } else {
      const usable = usableValue();
      if (usable === undefined) continue;
      values[name] = isTable(kept) && isTable(usable) ? { ...kept, ...usable } : usable;
      layer.accept(key);
    }
  }
}

/** The value without the entries that are wrong, each of which is refused alone. Undefined when nothing is left. */
function usablePart(
  key: string,
  value: unknown,
  issueOf: (value: unknown) => v.BaseIssue<unknown> | undefined,
  layer: Layer,
): unknown {
  const issue = issueOf(value);
  if (!issue) return value;
  const steps = issue.path ?? [];
  if (Array.isArray(value) && steps.length > 0 && !WHOLE_LISTS.includes(key)) {
    const good = value.filter((entry, index) => {
      const own = issueOf([entry]);
      if (own) layer.refuse(key, entry, own.message, key + namedPath(own), `Entry ${index + 1}`);
      return !own;
    });
    return good.length > 0 ? good : undefined;
  }
  if (isTable(value) && typeof steps[0]?.key === "string") {
    const good = Object.entries(value).flatMap(([name, entry]) => {
      const issueBelow = (part: unknown) => {
        const own = issueOf({ [name]: part });
        return own && { ...own, path: own.path?.slice(1) as typeof own.path };
      };
      const usable = usablePart(`${key}.${name}`, entry, issueBelow, layer);
      return usable === undefined ? [] : [[name, usable] as const];
    });
    return good.length > 0 ? Object.fromEntries(good) : undefined;
  }
  layer.refuse(key, value, issue.message, key + namedPath(issue));
  return undefined;
}

/** The part of an issue's path that a person wrote as a key, and not a place in a list. */
const namedPath = ({ path: steps }: v.BaseIssue<unknown>) =>
  (steps ?? []).map(({ key }) => (typeof key === "string" ? `.${key}` : "")).join("");

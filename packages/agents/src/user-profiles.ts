/** Lays the user's `[agents.<kind>]` tables over the built-in Profiles. A broken table changes nothing. */
import { printableLine, type Profile, ProfileSchema } from "@cueloop/schema";
import * as v from "valibot";
import { patternFault } from "./pattern.ts";
import { builtInProfiles } from "./profiles/index.ts";

type Table = Record<string, unknown>;
type Fault = { key: string; problem: string };

const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** Tables merge key by key, and anything else replaces what was there. */
function overlay(base: Table, changes: Table): Table {
  const merged = Object.entries(changes).map(([key, value]) => {
    const old = base[key];
    return [key, isTable(old) && isTable(value) ? { ...old, ...value } : value] as const;
  });
  return { ...base, ...Object.fromEntries(merged) };
}

/** Every pattern in a Profile, with its key. */
function patternsOf({ identity, screen, rules, typing, run }: Profile): [key: string, pattern: unknown][] {
  const under = (key: string, values: object) =>
    Object.entries(values).map(([name, value]): [string, unknown] => [`${key}.${name}`, value]);
  return [
    ...under("identity.titles", identity.titles),
    ...under("identity.screens", identity.screens),
    ...under("identity.farewells", identity.farewells),
    ...under("screen.placeholders", screen.placeholders),
    ...under("screen.shell_modes", screen.shell_modes),
    ...under("screen.chrome", screen.chrome),
    ...screen.composers.flatMap((shape, at) => under(`screen.composers.${at}`, shape)),
    ...screen.details.flatMap(({ match }, at) => under(`screen.details.${at}`, { match })),
    ...rules.flatMap(({ match, unless }, at) => under(`rules.${at}`, { match, unless })),
    ...under("typing", typing),
    ...under("run.title", run?.title ?? {}),
    ["run.id.match", run && "match" in run.id && run.id.match],
  ];
}

export function profileFault(profile: Profile): Fault | undefined {
  for (const [key, pattern] of patternsOf(profile)) {
    const problem = typeof pattern === "string" ? patternFault(pattern) : undefined;
    if (problem) return { key, problem };
  }
  const shapeless = profile.screen.composers.findIndex(({ prompt, bottom }) => !prompt && !bottom);
  if (shapeless >= 0) {
    return {
      key: `screen.composers.${shapeless}`,
      problem: "Nothing marks it. Give it a prompt or a bottom",
    };
  }
  return undefined;
}

function describe(issue: v.BaseIssue<unknown>): Fault {
  const key = v.getDotPath(issue) ?? "";
  if (issue.expected === "never") return { key, problem: "There is no such key. Correct or remove it" };
  if (issue.input === undefined) return { key, problem: "It is missing. Add it" };
  return { key, problem: `${issue.message}. Correct or remove it` };
}

function build(kind: string, table: unknown, base: Profile | undefined): Profile | Fault {
  if (!isTable(table)) return { key: "", problem: `Expected a table. Write it as [agents.${kind}]` };
  const start = base ?? { label: kind, identity: { commands: [kind] } };
  const parsed = v.safeParse(ProfileSchema, { ...overlay({ ...start, rules: [] }, table), kind });
  if (!parsed.success) return describe(parsed.issues[0]);
  const { rules } = parsed.output;
  const kept = base?.rules.filter(({ name }) => !rules.some((rule) => rule.name === name)) ?? [];
  return profileFault(parsed.output) ?? { ...parsed.output, rules: [...rules, ...kept] };
}

/** `tables` is the parsed `agents` key of the config, or nothing. New kinds are tried before built-in ones. */
export function mergeProfiles(tables: unknown): { profiles: Profile[]; warnings: string[] } {
  const profiles = [...builtInProfiles];
  if (tables === undefined) return { profiles, warnings: [] };
  if (!isTable(tables)) {
    return { profiles, warnings: ["agents: Expected tables. Write each Profile as [agents.KIND]."] };
  }
  const warnings: string[] = [];
  for (const [kind, table] of Object.entries(tables)) {
    const at = profiles.findIndex((profile) => profile.kind === kind);
    const result = build(kind, table, profiles[at]);
    if ("problem" in result) {
      const key = ["agents", kind, result.key].filter(Boolean).join(".");
      const effect = at < 0 ? "this Profile is skipped" : "the built-in Profile is used";
      warnings.push(printableLine(`${key}: ${result.problem}; until then ${effect}.`));
    } else if (at < 0) profiles.unshift(result);
    else profiles[at] = result;
  }
  return { profiles, warnings };
}

/**
 * Lays the user's `[agents.<kind>]` tables over the built-in Profiles. A bad entry of a list is left out, and
 * any other fault leaves the whole table unused.
 */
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
function patternsOf({
  identity,
  screen,
  rules,
  dialogs,
  typing,
  transcript,
  run,
}: Profile): [key: string, pattern: unknown][] {
  const under = (key: string, values: object) =>
    Object.entries(values).map(([name, value]): [string, unknown] => [`${key}.${name}`, value]);
  return [
    ...under("identity.titles", identity.titles),
    ...under("identity.screens", identity.screens),
    ...under("identity.farewells", identity.farewells),
    ...under("screen.placeholders", screen.placeholders),
    ...under("screen.shell_modes", screen.shell_modes),
    ...under("screen.signed_out", screen.signed_out ?? []),
    ...under("screen.chrome", screen.chrome),
    ...screen.composers.flatMap((shape, at) => under(`screen.composers.${at}`, shape)),
    ...screen.details.flatMap(({ match }, at) => under(`screen.details.${at}`, { match })),
    ...rules.flatMap(({ match, unless }, at) => under(`rules.${at}`, { match, unless })),
    ...under("dialogs", {
      ...dialogs,
      open_key: undefined,
      toggle_key: undefined,
      submit_key: undefined,
    }).flatMap(([key, value]) =>
      Array.isArray(value) ? under(key, value) : [[key, value] as [string, unknown]],
    ),
    ...under("typing", typing),
    ["transcript.moved_by", transcript?.moved_by],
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

/** The lists whose entries stand alone. Those under `run` are arguments, which mean something only together. */
const LIST_ENTRY = /^(?:(?:identity|screen)\.)?\w+\.0(?:\.|$)/;

/** Builds a Profile without the bad entries of its lists. Each of those is a fault in `skipped`. */
function buildWithGoodEntries(
  kind: string,
  table: unknown,
  base: Profile | undefined,
  skipped: Fault[],
): Profile | Fault {
  if (!isTable(table)) return build(kind, table, base);
  const withGoodEntries = (holder: Table, section?: string): Table => {
    const entries = Object.entries(holder).flatMap(([name, value]): [string, unknown][] => {
      if (!section && isTable(value)) return [[name, withGoodEntries(value, name)]];
      if (!Array.isArray(value) || value.length === 0) return [[name, value]];
      const good = value.filter((entry, index) => {
        const alone = { [name]: [entry] };
        const result = build(kind, section ? { [section]: alone } : alone, base);
        if (!("problem" in result) || !LIST_ENTRY.test(result.key)) return true;
        skipped.push({ ...result, key: result.key.replace(".0", `.${index}`) });
        return false;
      });
      // A list with nothing left must not replace the built-in one.
      return good.length > 0 ? [[name, good]] : [];
    });
    return Object.fromEntries(entries);
  };
  return build(kind, withGoodEntries(table), base);
}

/** `tables` is the parsed `agents` key of the config, or undefined. New kinds are tried before built-in ones. */
export function mergeProfiles(tables: unknown): { profiles: Profile[]; warnings: string[] } {
  const profiles = [...builtInProfiles];
  if (tables === undefined) return { profiles, warnings: [] };
  if (!isTable(tables)) {
    return { profiles, warnings: ["agents: Expected tables. Write each profile as [agents.KIND]."] };
  }
  const warnings: string[] = [];
  for (const [kind, table] of Object.entries(tables)) {
    const at = profiles.findIndex((profile) => profile.kind === kind);
    const warn = ({ key, problem }: Fault, effect: string) => {
      const place = ["agents", kind, key].filter(Boolean).join(".");
      warnings.push(printableLine(`${place}: ${problem}; until then ${effect}.`));
    };
    const skipped: Fault[] = [];
    const result = buildWithGoodEntries(kind, table, profiles[at], skipped);
    for (const fault of skipped) warn(fault, "this entry is skipped");
    if ("problem" in result)
      warn(result, at < 0 ? "this profile is skipped" : "the built-in profile is used");
    else if (at < 0) profiles.unshift(result);
    else profiles[at] = result;
  }
  return { profiles, warnings };
}

import { type Command, type Flag, verbOf } from "../command.ts";
import { table } from "../io/table.ts";

/** Loads every verb of a command. */
export async function verbsOf(command: Command): Promise<[string, Command][]> {
  const loaded = Object.keys(command.verbs ?? {}).map(async (word): Promise<[string, Command][]> => {
    const verb = await verbOf(command, word);
    return verb ? [[word, verb]] : [];
  });
  return (await Promise.all(loaded)).flat();
}

/** `cueloop` has commands, and they have verbs. */
const verbWord = (name: string) => (name.includes(" ") ? "Verb" : "Command");

export function usagesOf(command: Command, name: string): string[] {
  const { args = [], flags, rest, verbs } = command;
  const own = [name, ...args, flags && "[FLAGS]", rest && `[-- ${rest}]`].filter(Boolean).join(" ");
  return [...(command.run ? [own] : []), ...(verbs ? [`${name} ${verbWord(name).toUpperCase()} …`] : [])];
}

/** Returns a flag's row in the help: how the flag is written, and what it does. */
export function flagRow([flag, { help, value, short, choices }]: [string, Flag]): [string, string] {
  return [
    [short && `-${short},`, `--${flag}`, value].filter(Boolean).join(" "),
    choices ? `${help} (${choices.join(" | ")})` : help,
  ];
}

/** The verbs share one table, so that their summaries line up across the groups. */
async function verbSections(command: Command, name: string): Promise<string[]> {
  const verbs = await verbsOf(command);
  const lines = table(
    verbs.map(([word, { summary }]) => [word, summary]),
    "  ",
  ).split("\n");
  const lineOf = new Map(verbs.map(([word], index) => [word, lines[index]]));
  const groups = Object.entries(command.groups ?? {});
  const others = [...lineOf.keys()].filter((word) => !groups.some(([, words]) => words.includes(word)));
  return [...groups, [groups.length > 0 ? "Other" : `${verbWord(name)}s, each with --help`, others] as const]
    .filter(([, words]) => words.length > 0)
    .map(([heading, words]) => [`${heading}:`, ...words.map((word) => lineOf.get(word))].join("\n"));
}

export async function helpOf(command: Command, name: string): Promise<string> {
  const { summary, details, flags = {}, examples } = command;
  const section = (heading: string, rows: string[][]) =>
    rows.length > 0 && `${heading}:\n${table(rows, "  ")}`;
  return [
    `Usage: ${usagesOf(command, name).join("\n       ")}`,
    `${summary}.`,
    !command.groups && details,
    ...(await verbSections(command, name)),
    command.groups && details,
    section("Flags", Object.entries(flags).map(flagRow)),
    section(
      examples.length > 1 ? "Examples" : "Example",
      examples.map((example) => [example]),
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** What the word at the cursor can be, by the table of commands. */
import { verbsOf } from "../../command-line/help.ts";
import { flagsOf, repeats, tokensOf } from "../../command-line/parse.ts";
import { type Command, type Flag, verbOf } from "../../command.ts";

export type Candidate = [word: string, about?: string];

export interface Place {
  /** The part of the word that a candidate replaces: in `--role=ag`, that is `ag`. */
  typed: string;
  candidates: Candidate[];
  /** What the help calls this argument or value, such as `REVIEW` or `[FILE | -]`. */
  placeholder?: string;
  /** The values of the flags before the cursor. */
  flags: Record<string, string | undefined>;
}

export async function placeOf(command: Command, before: string[], typed: string): Promise<Place> {
  const verb = await verbOf(command, before[0] ?? "");
  if (verb) return placeOf(verb, before.slice(1), typed);

  const known = flagsOf(command);
  // The word at the cursor is parsed with the rest, to learn what it would be taken for.
  const tokens = tokensOf(known, [...before, typed]);
  const last = tokens.pop();
  const flags = Object.fromEntries(tokens.flatMap((t) => (t.kind === "option" ? [[t.name, t.value]] : [])));
  const isPastFlags = tokens.some(({ kind }) => kind === "option-terminator");
  if (last?.kind === "option" && last.value !== undefined)
    return { ...valuePlace(known[last.name], last.value), flags };
  if (typed.startsWith("-") && !isPastFlags) {
    const unused = Object.entries(known).filter(([name]) => !Object.hasOwn(flags, name));
    return { typed, flags, candidates: unused.map(([name, { help }]) => [`--${name}`, help]) };
  }
  if (isPastFlags && command.rest) return { typed, flags, candidates: [], placeholder: command.rest };

  const { args = [] } = command;
  const given = tokens.flatMap((token) => (token.kind === "positional" ? [token.value] : []));
  const at = given.length;
  const verbs = before.length === 0 ? await verbsOf(command) : [];
  const offered = (at < args.length && (await command.offers?.(given))) || [];
  return {
    typed,
    flags,
    candidates: [...verbs.map(([word, { summary }]): Candidate => [word, summary]), ...offered.map(alone)],
    placeholder: args[at] ?? args.slice(-1).find(repeats),
  };
}

const alone = (word: string): Candidate => [word];

function valuePlace(flag: Flag | undefined, typed: string): Omit<Place, "flags"> {
  const chosen = flag?.many ? typed.slice(0, typed.lastIndexOf(",") + 1) : "";
  const words = (flag?.choices ?? flag?.offers ?? []).filter((word) => !chosen.split(",").includes(word));
  return { typed, candidates: words.map((word) => alone(chosen + word)), placeholder: flag?.value };
}

/** A command is one description, from which its parsing, its help and its usage errors all follow. */
import { parseArgs } from "node:util";
import { CueloopError } from "@cueloop/schema";
import { print, table } from "./output.ts";

/** A flag with a `value` takes one, named so in the help. */
export type Flags = Record<string, { help: string; value?: string; short?: string }>;
export type Values<F extends Flags> = {
  [Name in keyof F]?: F[Name] extends { value: string } ? string : boolean;
};

export interface Invocation<F extends Flags> {
  flags: Values<F>;
  args: string[];
  /** What follows `--`, for a command that has `rest`. */
  rest: string[];
}

/** Resolves to the exit code, or to nothing for success. */
export type ExitCode = number | void;

interface Description<F extends Flags> {
  summary: string;
  /** Optional ones are in brackets. */
  args?: string[];
  rest?: string;
  flags?: F;
  details?: string;
  examples: string[];
  run(invocation: Invocation<F>): Promise<ExitCode> | ExitCode;
}

export interface Command {
  summary: string;
  /** `name` is the words that led here: `cueloop session get`. */
  run(argv: string[], name: string): Promise<ExitCode>;
}

export function usageError(message: string, hint?: string): CueloopError {
  return new CueloopError("usage", message, { hint });
}

export function command<const F extends Flags>(description: Description<F>): Command {
  return {
    summary: description.summary,
    async run(argv, name) {
      const invocation = parse(argv, description, name);
      return invocation ? description.run(invocation) : print(help(description, name));
    },
  };
}

/** A command whose first word picks another. `bare` runs when there is no such word. */
export function group(
  verbs: Record<string, Command | (() => Promise<Command>)>,
  about: { summary: string; examples: string[]; bare?: Command },
): Command {
  const load = (verb: (typeof verbs)[string]) => (typeof verb === "function" ? verb() : verb);
  const rowOf = async ([name, verb]: [string, (typeof verbs)[string]]) => [name, (await load(verb)).summary];
  const listing = async () => table(await Promise.all(Object.entries(verbs).map(rowOf)), "  ");
  return {
    summary: about.summary,
    async run(argv, name) {
      const [word = "", ...rest] = argv;
      const verb = Object.hasOwn(verbs, word) ? verbs[word] : undefined;
      if (verb) return (await load(verb)).run(rest, `${name} ${word}`);
      if (word === "--help" || word === "-h") {
        if (about.bare) await about.bare.run(argv, name);
        const opening = about.bare ? "" : `Usage: ${name} VERB …\n\n${about.summary}.\n`;
        return print(
          `${opening}\nVerbs, each with --help:\n${await listing()}\n\n${examplesOf(about.examples)}`,
        );
      }
      if (about.bare && (word === "" || word.startsWith("-"))) return about.bare.run(argv, name);
      const cause =
        word === "" || word.startsWith("-")
          ? `${name} needs a verb first.`
          : `${name} has no verb "${word}".`;
      throw usageError(cause, `Use one of: ${Object.keys(verbs).join(", ")}.`);
    },
  };
}

/** Undefined means that help was asked for. */
function parse<F extends Flags>(
  argv: string[],
  description: Description<F>,
  name: string,
): Invocation<F> | undefined {
  const { args: wanted = [], rest: takesRest } = description;
  const known: Flags = { ...description.flags, help: { help: "", short: "h" } };
  const refuse = (message: string) =>
    usageError(message, `Usage: ${usage(description, name)}\nSee: ${name} --help`);
  const options = Object.entries(known).map(
    ([flag, { value, short }]) =>
      [flag, { type: value ? "string" : "boolean", ...(short && { short }) } as const] as const,
  );
  // Not strict, so that a value may start with a dash (`--body "- item"`) and the errors are ours.
  const { tokens } = parseArgs({
    args: argv,
    options: Object.fromEntries(options),
    strict: false,
    tokens: true,
  });

  const flags: Record<string, string | boolean> = {};
  const [args, rest]: [string[], string[]] = [[], []];
  let words = args;
  for (const token of tokens) {
    if (token.kind === "positional") words.push(token.value);
    else if (token.kind === "option-terminator") words = takesRest ? rest : args;
    else if (token.name === "help") return undefined;
    else if (!Object.hasOwn(known, token.name)) throw refuse(`${name} has no flag ${token.rawName}.`);
    else if (!known[token.name]?.value && token.value !== undefined)
      throw refuse(`${token.rawName} takes no value.`);
    else if (
      known[token.name]?.value &&
      (token.value === undefined || (!token.inlineValue && isFlag(token.value, known)))
    ) {
      throw refuse(`${token.rawName} needs a value.`);
    } else flags[token.name] = token.value ?? true;
  }
  const missing = wanted[args.length];
  if (missing && !missing.startsWith("[")) throw refuse(`${name} needs ${missing}.`);
  if (args.length > wanted.length && !wanted.at(-1)?.endsWith("PATH…]"))
    throw refuse(`${name} did not expect "${args[wanted.length]}".`);
  return { flags: flags as Values<F>, args, rest };
}

const isFlag = (word: string, known: Flags) => word.startsWith("--") && Object.hasOwn(known, word.slice(2));

function usage({ args = [], flags, rest }: Description<Flags>, name: string): string {
  return [name, ...args, flags && "[FLAGS]", rest && `[-- ${rest}]`].filter(Boolean).join(" ");
}

export function examplesOf(examples: string[]): string {
  return `Example${examples.length > 1 ? "s" : ""}:\n${examples.map((example) => `  ${example}`).join("\n")}`;
}

function help(description: Description<Flags>, name: string): string {
  const { summary, details, flags = {}, examples } = description;
  const rows = Object.entries(flags).map(([flag, { help, value, short }]) => [
    [short && `-${short},`, `--${flag}`, value].filter(Boolean).join(" "),
    help,
  ]);
  const flagList = rows.length > 0 && `Flags:\n${table(rows, "  ")}`;
  return [`Usage: ${usage(description, name)}`, `${summary}.`, details, flagList, examplesOf(examples)]
    .filter(Boolean)
    .join("\n\n");
}

/** A flag's value, which must be one of these. */
export function oneOf<const T extends string>(
  flag: string,
  value: string | undefined,
  allowed: readonly T[],
): T | undefined {
  const found = allowed.find((option) => option === value);
  if (found !== undefined || value === undefined) return found;
  throw usageError(`--${flag} cannot be "${value}".`, `Use one of: ${allowed.join(", ")}.`);
}

/** An argument or a flag's value that counts something. */
export function wholeNumber(name: string, text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw usageError(`${name} cannot be "${text}".`, "Give a whole number.");
}

/** A command is one description, from which its parsing, help, completion and reference all follow. */
import { CueloopError } from "@cueloop/schema";

type Words = readonly string[];

export interface Flag {
  help: string;
  /** The name of the flag's value in the help. A flag that has no value is a switch. */
  value?: string;
  short?: string;
  /** The only values that it takes. */
  choices?: Words;
  /** Whether the flag takes several of its choices, separated by commas. */
  many?: boolean;
  /** Whether the flag can be given more than once, for a list of values. */
  repeats?: boolean;
  /** The values that shell completion offers. Other values are accepted too. */
  offers?: Words;
}
export type Flags = Record<string, Flag>;

type Value<F extends Flag> = F extends { choices: readonly (infer Choice)[] }
  ? F extends { many: true }
    ? Choice[]
    : Choice
  : F extends { value: string }
    ? F extends { repeats: true }
      ? string[]
      : string
    : boolean;
export type Values<F extends Flags> = { [Name in keyof F]?: Value<F[Name]> };

export interface Invocation<F extends Flags = Flags> {
  flags: Values<F>;
  args: string[];
  /** What follows `--`, for a command that has `rest`. */
  rest: string[];
}

/** A command returns its exit code, or undefined for success. */
export type ExitCode = number | void;

export interface Command<F extends Flags = Flags> {
  summary: string;
  /**
   * Optional ones are in brackets, and one that ends in … repeats. Here, in `rest` and as a flag's value, the names
   * REVIEW, PANE, CONVERSATION, FILE, PATH and FOLDER are completed as such.
   */
  args?: string[];
  /** What else to complete an argument with, given the arguments before it. */
  offers?: (before: string[]) => Words | Promise<Words>;
  rest?: string;
  flags?: F;
  details?: string;
  /** A line that is added to each usage error, for a mistake that the usage line would not explain. */
  usageHint?: string;
  examples: [string, ...string[]];
  /** The commands that a first word picks. One given as a function is loaded on use. */
  verbs?: Record<string, Command | (() => Promise<Command>)>;
  /** The headings under which the help lists the verbs. A verb that none names comes last. */
  groups?: Record<string, Words>;
  /** Absent if a verb is needed. */
  run?(invocation: Invocation<F>): Promise<ExitCode> | ExitCode;
}

/** Gives `run` the types of its own flags. */
export const command = <const F extends Flags>(description: Command<F>) => description as Command;

export async function verbOf({ verbs = {} }: Command, word: string): Promise<Command | undefined> {
  const verb = Object.hasOwn(verbs, word) ? verbs[word] : undefined;
  return typeof verb === "function" ? verb() : verb;
}

export function usageError(message: string, hint?: string): CueloopError {
  return new CueloopError("usage", message, { hint });
}

/** Parses an argument or a flag's value as a whole number, or throws a usage error. */
export function wholeNumber(name: string, text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw usageError(`${name} cannot be "${text}".`, "Give a whole number.");
}

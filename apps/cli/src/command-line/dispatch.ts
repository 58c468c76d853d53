/** Runs the command that a command line names. The help and the usage errors are loaded only when they are needed. */
import { type Command, type ExitCode, verbOf } from "../command.ts";
import { print } from "../io/output.ts";
import { parse } from "./parse.ts";

/** `name` is the words that led here: `cueloop session`. */
export async function dispatch(command: Command, argv: string[], name: string): Promise<ExitCode> {
  const [word = "", ...rest] = argv;
  const verb = await verbOf(command, word);
  if (verb) return dispatch(verb, rest, `${name} ${word}`);

  const parsed = parse(command, argv);
  if (parsed.type === "run") return command.run?.(parsed.invocation);
  if (parsed.type === "help") return print(await (await import("./help.ts")).helpOf(command, name));
  throw (await import("./mistakes.ts")).mistakeError(parsed, command, name);
}

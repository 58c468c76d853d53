import { flagRow, usagesOf, verbsOf } from "../../apps/cli/src/command-line/help.ts";
import type { Command } from "../../apps/cli/src/command.ts";
import { cueloop } from "../../apps/cli/src/commands.ts";
import { code, fenced, page, sentence, table } from "./markdown.ts";

export async function commandsPage(): Promise<string> {
  return page("Commands", "the command under apps/cli/src/commands", [
    "Each command and verb prints its part of this page with `--help`. Results go to stdout, and all else to stderr.",
    ...(await sections(cueloop, "cueloop")),
  ]);
}

async function sections(command: Command, name: string): Promise<(string | false | undefined)[]> {
  const { summary, details, flags = {}, examples } = command;
  const verbs = await verbsOf(command);
  const isVerb = name.split(" ").length > 2;
  const link = (word: string) => `[${code(word)}](#${`${name} ${word}`.replaceAll(" ", "-")})`;
  const verbRows = verbs.map(([word, verb]) => [link(word), verb.summary]);
  const flagRows = Object.entries(flags)
    .map(flagRow)
    .map(([flag, help]) => [code(flag), sentence(prose(help))]);
  const below = await Promise.all(verbs.map(([word, verb]) => sections(verb, `${name} ${word}`)));
  return [
    `${isVerb ? "###" : "##"} ${name}`,
    `${prose(summary)}.`,
    fenced("text", usagesOf(command, name)),
    // Indented lines are columns, which only a fixed width keeps.
    details && (/^ /m.test(details) ? fenced("text", [details]) : prose(details)),
    verbRows.length > 0 && table([name === "cueloop" ? "Command" : "Verb", "Does"], verbRows),
    flagRows.length > 0 && table(["Flag", "Meaning"], flagRows),
    fenced("sh", examples),
    ...below.flat(),
  ];
}

/** Help is plain text. Here its flags, and what Markdown would take for its own, become code. */
const prose = (text: string) =>
  text.replace(/(?<![\w-])--[a-z][a-z-]*|\[*\{.*?\}\]*|#?\[+[^\]]*\]+|(?<= )--?(?= )/g, code);

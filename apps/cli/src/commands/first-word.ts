/** A first word that is no command is a slip, or else the title of a Thread. */
import fs from "node:fs";
import { homePaths } from "@cueloop/config";
import { errorCode } from "@cueloop/schema";
import type { Command, ExitCode } from "../command.ts";
import { openNamed } from "./open.ts";
import { commandsLike, unknownCommand } from "../command-line/mistakes.ts";

export async function openOrSuggest(root: Command, [word = "", ...rest]: string[]): Promise<ExitCode> {
  const meant = await commandsLike(root, word);
  // With no home there are no Threads, and no daemon is started to say so.
  const mayBeTitle =
    meant.length === 0 && rest.length === 0 && word !== "" && fs.existsSync(homePaths().home);
  try {
    if (mayBeTitle) return await openNamed(word);
  } catch (error) {
    if (errorCode(error) !== "not_found") throw error;
  }
  throw unknownCommand(word, meant);
}

/** Chooses how a prompt goes in, so that the agent takes it as text and changes as little of it as it can. */
import { takenAs } from "@cueloop/agents";
import { CueloopError, printable } from "@cueloop/schema";
import { endsOpen } from "@cueloop/schema/internal";
import type { DrivenProfile } from "./launch.ts";

export interface PromptForm {
  /** As it was given. */
  source: string;
  route: "paste" | "editor" | "swap";
  /** What goes by that route. */
  text: string;
  /** It is one of the agent's own commands, which may never reach the model. */
  command: boolean;
}

/** A last word that becomes an attachment. */
const ATTACHMENT = /\.(png|jpe?g|gif|webp|svg|pdf)$/i;
/** What composers trim, replace or drop. */
const FRAGILE = /^[\s!]|\s$|[\0-\x09\x0b-\x1f\x7f-\x9f\p{Cf}]/u;

const needsClosing = (text: string) => endsOpen(text) || ATTACHMENT.test(text);
const refuse = (message: string, hint: string) => new CueloopError("bad_prompt", message, { hint });

function survivesPaste(text: string, { run: { paste_limit: limit } }: DrivenProfile): boolean {
  if (limit && (text.length > limit.chars || text.split("\n").length > limit.lines)) return false;
  return !FRAGILE.test(text) && !needsClosing(text) && text === text.normalize("NFC");
}

/** A control code in a paste could end it early, and what followed would be pressed as keys. */
const pastable = (text: string) => printable(text.replace(/\r\n?/g, "\n"));

export function promptFormOf(source: string, profile: DrivenProfile | undefined, slash: boolean): PromptForm {
  if (!/[^\s\p{Cc}\p{Cf}]/u.test(source)) {
    throw refuse("The prompt is empty.", "Give it as an argument, on stdin, or both.");
  }
  const form = (route: PromptForm["route"], text: string, command = false) => ({
    source,
    route,
    text,
    command,
  });
  if (!profile) return form("paste", pastable(source));

  const use = takenAs(profile, source);
  const { exact } = profile.run;
  if (use === "exit" && (exact !== "swap" || slash)) {
    throw refuse(`${profile.label} would take that prompt as the order to exit.`, "Say it in a sentence.");
  }
  if (use === "command" && !slash) {
    throw refuse(
      `${profile.label} would take that prompt as a slash command.`,
      "Add --slash to run the command, or start the prompt with a word.",
    );
  }
  if (use === "command")
    return form("paste", pastable(source).trim() + (profile.run.command_end ?? " "), true);
  if (exact === "swap" && (use !== "prompt" || !survivesPaste(source, profile))) return form("swap", source);
  if (exact === "editor" && !survivesPaste(source, profile)) {
    return form("editor", source.endsWith("\\") ? `${source} ` : source);
  }

  // Agents trim the spaces that disarm a first `!` and close a last word.
  const text = `${use === "shell" ? " " : ""}${pastable(source)}${needsClosing(source) ? " " : ""}`;
  if (takenAs(profile, text) === "prompt") return form("paste", text);
  throw refuse(`${profile.label} could run that prompt in a shell.`, "Start it with a word.");
}

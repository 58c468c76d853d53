/** One file that setup has a part in. */
import { CueloopError } from "@cueloop/schema";

export interface Edit {
  file: string;
  /** What cueloop keeps there, in a few words. */
  holds: string;
  /** From the file's text to what it should be. An absent file is empty, and an empty one is deleted. */
  install(text: string): string;
  remove(text: string): string;
  /** For the person, once it has been installed. */
  notice?: string;
  /** The file has a folder to itself, which goes with it. */
  ownsFolder?: boolean;
}

export const MARK = "Written by `cueloop setup`, which replaces this file";

export function leftAlone(cause: string, hint = "Mend it, and run cueloop setup again."): CueloopError {
  return new CueloopError("bad_settings", cause, { hint });
}

export const eolOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

/** A file that is all cueloop's. One of that name without the mark is the person's. */
export function ownFile(file: string, holds: string, content: string): Edit {
  return {
    file,
    holds,
    install(text) {
      if (text.trim() === "" || text.includes(MARK)) return content;
      throw leftAlone("cueloop did not write it.", "Move it away to get cueloop's.");
    },
    remove: (text) => (text.includes(MARK) ? "" : text),
  };
}

/** Adds lines at the end, after a blank one, in a way that `cutLines` undoes byte for byte. */
export function appendLines(text: string, lines: string[]): string {
  const eol = eolOf(text);
  const isOpen = text !== "" && !text.endsWith("\n");
  return text + (text === "" ? "" : eol) + (isOpen ? eol + lines.join(eol) : lines.join(eol) + eol);
}

/** Takes out the whole lines from `start` to `end`, and the blank one before them. */
export function cutLines(text: string, start: number, end: number): string {
  const before = text.slice(0, start).replace(/[ \t]*$/, "");
  const lineEnd = text.indexOf("\n", end);
  if (lineEnd < 0) return before.replace(/\r?\n\r?\n$/, "");
  return before.replace(/(?<=\n)\r?\n$/, "") + text.slice(lineEnd + 1);
}

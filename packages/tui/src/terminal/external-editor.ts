/** Hands a text to the person's own editor. */
import fs from "node:fs";
import path from "node:path";
import { CueloopError, errorMessage } from "@cueloop/schema";
import { decodeText } from "@cueloop/schema/internal";
import type { Terminal } from "./terminal.ts";

const HINT = "Nothing has changed. Check $VISUAL, $EDITOR or the setting ui.editor.";
const NOT_FOUND = 127;

export interface Editing {
  /** A shell command, which is given the file as its last argument. */
  command: string;
  /** The file's name, from which an editor tells the language. */
  name: string;
  text: string;
}

/** Gives the edited text to `keep`. If that fails, the file stays, and the error says where. */
export async function editExternally(
  terminal: Terminal,
  { command, name, text }: Editing,
  keep: (edited: string) => Promise<void>,
): Promise<void> {
  const { tmpdir } = await import("node:os");
  const folder = fs.mkdtempSync(path.join(tmpdir(), "cueloop-"));
  const file = path.join(folder, name);
  const discard = () => fs.rmSync(folder, { recursive: true, force: true });
  let edited: string;
  try {
    fs.writeFileSync(file, text, { mode: 0o600 });
    await terminal.lend((keyboard) => run(command, file, keyboard));
    edited = readBack(command, file);
  } catch (error) {
    discard();
    throw error;
  }
  try {
    await keep(edited);
  } catch (cause) {
    throw new CueloopError("edit_unsaved", errorMessage(cause), { hint: `Your text is in ${file}`, cause });
  }
  discard();
}

async function run(command: string, file: string, keyboard: number | "ignore"): Promise<void> {
  const { spawn } = await import("node:child_process");
  const child = spawn("/bin/sh", ["-c", `${command} "$1"`, "sh", file], { stdio: [keyboard, 1, 2] });
  const [code, signal] = await new Promise<[number | null, string | null]>((resolve, reject) =>
    child.on("error", reject).on("exit", (...ending) => resolve(ending)),
  );
  if (code === 0) return;
  const ending =
    code === NOT_FOUND ? "was not found" : signal ? `was ended by ${signal}` : `exited with ${code}`;
  throw new CueloopError("editor_failed", `The editor (${command}) ${ending}.`, { hint: HINT });
}

function readBack(command: string, file: string): string {
  const isFile = fs.statSync(file, { throwIfNoEntry: false })?.isFile();
  const text = isFile ? decodeText(fs.readFileSync(file), { keepMark: true }) : undefined;
  if (text !== undefined) return text;
  throw new CueloopError("editor_failed", `The editor (${command}) left no UTF-8 file.`, { hint: HINT });
}

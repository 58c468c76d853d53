/** Edits and draws a text box. It keeps what was typed or pasted exactly. */
import type { Editor } from "@cueloop/view-model/internal/screen";
import { printable } from "@cueloop/schema";
import { clusters } from "@cueloop/view-model/internal";
import type { Input } from "../terminal/input.ts";
import { wrap } from "./cells.ts";
import { CARET, type Row, span } from "./row.ts";

/** No character is longer than this, so a step need not look at the whole text. */
const MAX_CLUSTER_CHARS = 64;

type Motion = (editor: Editor) => number;
const left: Motion = ({ text, caret }) =>
  caret - (clusters(text.slice(Math.max(0, caret - MAX_CLUSTER_CHARS), caret)).at(-1)?.length ?? 0);
const right: Motion = ({ text, caret }) =>
  caret + (clusters(text.slice(caret, caret + MAX_CLUSTER_CHARS))[0]?.length ?? 0);
const lineStart: Motion = ({ text, caret }) => text.slice(0, caret).lastIndexOf("\n") + 1;
const lineEnd: Motion = ({ text, caret }) => `${text}\n`.indexOf("\n", caret);
const wordLeft: Motion = ({ text, caret }) => {
  const before = text.slice(0, caret).trimEnd();
  return Math.max(before.lastIndexOf(" "), before.lastIndexOf("\n")) + 1;
};
const wordRight: Motion = ({ text, caret }) => caret + (/^\s*\S*/.exec(text.slice(caret))?.[0].length ?? 0);

/** Returns the offset of the caret's column in the line that holds `offset`. */
function sameColumn(editor: Editor, offset: number): number {
  if (offset < 0 || offset > editor.text.length) return editor.caret;
  const column = clusters(editor.text.slice(lineStart(editor), editor.caret)).length;
  const there = { ...editor, caret: offset };
  const line = editor.text.slice(lineStart(there), lineEnd(there));
  return lineStart(there) + clusters(line).slice(0, column).join("").length;
}

const MOVES: Record<string, Motion> = {
  left,
  right,
  "ctrl+b": left,
  "ctrl+f": right,
  home: lineStart,
  end: lineEnd,
  "ctrl+a": lineStart,
  "ctrl+e": lineEnd,
  "alt+left": wordLeft,
  "alt+right": wordRight,
  "ctrl+left": wordLeft,
  "ctrl+right": wordRight,
  up: (editor) => sameColumn(editor, lineStart(editor) - 1),
  down: (editor) => sameColumn(editor, lineEnd(editor) + 1),
};

const DELETES: Record<string, Motion> = {
  backspace: left,
  delete: right,
  "ctrl+d": right,
  "ctrl+w": wordLeft,
  "alt+backspace": wordLeft,
  "ctrl+u": lineStart,
  "ctrl+k": lineEnd,
};

const LINE_BREAKS = ["ctrl+j", "alt+enter", "shift+enter"];

function replace({ text }: Editor, from: number, to: number, added: string): Editor {
  const [start, end] = from < to ? [from, to] : [to, from];
  return { text: text.slice(0, start) + added + text.slice(end), caret: start + added.length };
}

export function edit(editor: Editor, input: Input): Editor {
  const insert = (text: string) => replace(editor, editor.caret, editor.caret, text);
  if (input.type === "paste") return insert(input.text.replace(/\r\n?/g, "\n"));
  if (input.type !== "key") return editor;
  if (input.text !== undefined) return insert(input.text);
  if (LINE_BREAKS.includes(input.key)) return insert("\n");
  const move = MOVES[input.key];
  const remove = DELETES[input.key];
  if (move) return { ...editor, caret: move(editor) };
  return remove ? replace(editor, editor.caret, remove(editor), "") : editor;
}

/** As `edit`, for a box of one line, such as a filter. A line break becomes a space. */
export function editLine(editor: Editor, input: Input): Editor {
  const { text, caret } = edit(editor, input);
  return { text: text.replaceAll("\n", " "), caret };
}

/** Draws the text in at most `maxRows` rows, scrolled so that the caret shows. */
export function editorRows({ text, caret }: Editor, width: number, maxRows: number): Row[] {
  const shown = (part: string) => printable(part).replaceAll("\t", "    ");
  let toCaret = shown(text.slice(0, caret)).length;
  const rows = shown(text)
    .split("\n")
    .flatMap((line) => {
      // A cell is kept free, for the caret at the end of a full row.
      const parts = wrap(line, Math.max(2, width - 1));
      return parts.map((part, index): Row => {
        const length = part.length + (index === parts.length - 1 ? 1 : 0);
        const at = toCaret;
        toCaret -= length;
        return at >= 0 && at < length ? [span(part.slice(0, at)), CARET, span(part.slice(at))] : [span(part)];
      });
    });
  const first = Math.max(0, rows.findIndex((row) => row.includes(CARET)) + 1 - maxRows);
  return rows.slice(first, first + maxRows);
}

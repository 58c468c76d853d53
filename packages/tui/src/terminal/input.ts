/** Parses the bytes that a terminal sends into keys, pastes and mouse actions. */
// These two modules are taken by path: the package's index costs more to load than a whole first paint.
import { parseKey } from "@earendil-works/pi-tui/dist/keys.js";
import { StdinBuffer } from "@earendil-works/pi-tui/dist/stdin-buffer.js";

export type Input =
  /** `key` is a name such as `j`, `G`, `enter` or `ctrl+d`. `text` is set if the key types something. */
  | { type: "key"; key: string; text?: string }
  | { type: "paste"; text: string }
  /** Columns and rows are counted from 0. */
  | { type: "click" | "drag"; col: number; row: number }
  | { type: "wheel"; rows: number };

export const keyOf = (input: Input): string | undefined => (input.type === "key" ? input.key : undefined);

const WHEEL_ROWS = 3;
const MOUSE = /^\x1b\[<(\d+);(\d+);(\d+)([Mm])$/;
const MOUSE_MODIFIER_BITS = 0b11100;

export function parseInput(sequence: string): Input[] {
  const [, code, col, row, pressed] = MOUSE.exec(sequence) ?? [];
  if (code !== undefined) {
    const button = pressed === "M" ? Number(code) & ~MOUSE_MODIFIER_BITS : undefined;
    if (button === 64 || button === 65)
      return [{ type: "wheel", rows: button === 64 ? -WHEEL_ROWS : WHEEL_ROWS }];
    if (button !== 0 && button !== 32) return [];
    return [{ type: button === 0 ? "click" : "drag", col: Number(col) - 1, row: Number(row) - 1 }];
  }
  if (sequence === "\n") return [{ type: "key", key: "ctrl+j" }];
  if (/^[^\0-\x1f\x7f]+$/.test(sequence))
    return [{ type: "key", key: sequence === " " ? "space" : sequence, text: sequence }];
  // Escape and then a key, pressed quickly, arrives as Alt with that key. No screen uses Alt with a letter.
  if (/^\x1b[ -~\x1b]$/.test(sequence))
    return [{ type: "key", key: "escape" }, ...parseInput(sequence.slice(1))];
  const key = parseKey(sequence);
  return key ? [{ type: "key", key }] : [];
}

export function inputReader(
  onInput: (input: Input) => void,
  onReport: (sequence: string) => void,
): { push(text: string): void; close(): void } {
  const buffer = new StdinBuffer();
  buffer.on("data", (sequence) =>
    sequence.startsWith("\x1b]") && sequence.length > 2
      ? onReport(sequence)
      : parseInput(sequence).forEach(onInput),
  );
  buffer.on("paste", (text) => onInput({ type: "paste", text }));
  return { push: (text) => buffer.process(text), close: () => buffer.destroy() };
}

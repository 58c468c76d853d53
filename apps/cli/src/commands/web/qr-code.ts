import fs from "node:fs";
import { renderUnicodeCompact } from "uqr";

/** The blocks are the code's light parts. The colours are set, since a camera may not read a code that a theme has inverted. */
const WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m";
const RESET = "\x1b[0m";

export function showQrCode(text: string): void {
  const lines = renderUnicodeCompact(text, { border: 2 }).split("\n");
  const coloured = process.env.NO_COLOR ? lines : lines.map((line) => WHITE_ON_BLACK + line + RESET);
  fs.writeSync(2, `${coloured.join("\n")}\n`);
}

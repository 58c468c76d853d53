/** A captured screen, made safe to print. */
import { stripControlCodes } from "@cueloop/schema/internal";

const COLOUR = /(\x1b\[[\d;:]*m)/;

/** Keeps the colour codes, and drops every other escape sequence and control code. */
export const colouredScreen = (screen: string): string =>
  screen
    .split(COLOUR)
    .map((part, index) => (index % 2 === 1 ? part : stripControlCodes(part)))
    .join("");

export const plainScreen = stripControlCodes;

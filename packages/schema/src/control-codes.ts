/** The one definition of what a terminal would act on, and must therefore never get from someone else's text. */

/** This matches every control code except tab and line feed, and the marks that reorder text on screen. */
const CONTROL_CODE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** This matches a whole escape sequence. For a CSI sequence, it captures the parameters and the final character. */
export const ESCAPE_SEQUENCE =
  /\x1b(?:\[([0-?]*)[ -/]*([@-~])|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[ -/]*[0-~]?)/g;

/** Replaces each control code with what `replacement` returns for it. By default the code is dropped. */
export function replaceControlCodes(text: string, replacement: (code: string) => string = () => ""): string {
  return text.replace(CONTROL_CODE, replacement);
}

/** Drops whole escape sequences, and then any control code that is left. */
export function stripControlCodes(text: string): string {
  return replaceControlCodes(text.replace(ESCAPE_SEQUENCE, ""));
}

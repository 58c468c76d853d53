/** Ghostty focuses every terminal that it makes, and comes to the front with it. This undoes both. */
import { GIVEN, IN_FRONT, type Tell } from "./osascript.ts";

/** Notes which terminal has the focus, and returns a function that gives it back. Neither step throws. */
export async function rememberKeyboard(tell: Tell): Promise<() => Promise<void>> {
  // Ghostty may have no window, and a terminal or an application may close in between.
  const attempt = (statement: string, ...values: string[]) => tell([statement], ...values).catch(() => "");
  const [terminalId, application] = await Promise.all([
    attempt(`get id of ${IN_FRONT}`),
    attempt("get (path to frontmost application as text)"),
  ]);
  return async () => {
    if (terminalId) await attempt(`focus ${GIVEN}`, terminalId);
    if (application) await attempt("activate application (item 1 of argv)", application);
  };
}

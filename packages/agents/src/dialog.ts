/** Knows a dialog by what all of them have: choices, a key to answer with, or a frame that ends the screen. */
import type { AgentReason } from "@cueloop/schema";
import { anyMatch, matches } from "./pattern.ts";

const r = String.raw;

/** A dialog's keys are named in its last lines, allowing for wrapping and a footer under it. */
const HINT_ROWS = 7;

const KEY_HINTS = [
  r`(\b(enter|return|space|tab)|[⏎↵]):? +(to )?(select|confirm|submit|continue|accept|choose|save|toggle|amend|apply|open|resume)`,
  r`\b(esc|escape|q)(/ctrl\+c)?:? +(to )?(cancel|close|dismiss|exit|quit|skip|back|go back|clear|reject)`,
  r`\bpress (enter|esc|any key)\b`,
  r`↑ ?/? ?↓|⇆`,
];
/** A line that asks and leaves the cursor after itself. Once answered, it no longer ends this way. */
const INLINE_QUESTION = r`(\(y\)es.{0,80}\]|[(\[]y(es)?/no?[)\]])[ :?]{0,3}$`;
const SELECTED_CHOICE = r`^[ │┃]*([❯›>→●▶▸] +\d{1,2}[.)] |[❯›→▶▸] +(yes|no|allow|approve)\b|\d \([○●]\) )`;
const BOX_END = r`^ {0,2}╰─+╯$`;

/** Tried in order, on the dialog's own text. */
const REASONS: [AgentReason, string][] = [
  [
    "question",
    r`^(ask ·|question \d+/\d+|answer questions|review your answers)|type (something|your own answer)|enter a custom value|submit answer`,
  ],
  [
    "trust",
    r`^(do you )?trust (this|the|project)\b|^hooks need review|^(yes, I trust|trust (and continue|folder|parent))`,
  ],
  [
    "plan",
    r`^(implement this plan|would you like to proceed\?|ready to (code|start impl)|exit plan mode)|manually (approve|accept) edits|stay in plan mode`,
  ],
  [
    "login",
    r`^(log ?in|sign in|select login|connect a provider|get started$)|\b(authenticat(e|ion)|sign in with|login method|(enter|paste|use this|custom).{0,20} api key)`,
  ],
  [
    "permission",
    r`^(do you want to|would you like to (run|make|grant|allow)|allow|apply this change|permission required|always allow|waiting for (permission|approval))\b|^(run|execute) (this )?command\?|requires approval|requesting permission|^yes, (proceed|and don't ask)|\(y\)es`,
  ],
];

/** The words of a line, without its frame, selection mark and number. */
export const wordsOf = (line: string): string =>
  line
    .replace(/^[\s│┃❯›>→●▶▸△?]+(\d{1,2}\. +)?|^\d{1,2}\. +/u, "")
    .replace(/[│┃]/g, " ")
    .trim();

export const hasChoices = (lines: readonly string[]): boolean => anyMatch([SELECTED_CHOICE], lines);

export const hasKeyHints = (lines: readonly string[]): boolean =>
  anyMatch(KEY_HINTS, lines.slice(-HINT_ROWS));

/** The mark of a dialog that the screen's last lines carry, if any. They must hold no composer. */
export function dialogMark(tail: readonly string[]): string | undefined {
  const last = tail.at(-1) ?? "";
  if (hasChoices(tail)) return "choices";
  if (hasKeyHints(tail)) return "key-hints";
  if (matches(INLINE_QUESTION, last)) return "inline-question";
  return matches(BOX_END, last) ? "box" : undefined;
}

export function dialogReason(lines: readonly string[]): AgentReason {
  const words = lines.map(wordsOf);
  return REASONS.find(([, pattern]) => anyMatch([pattern], words))?.[0] ?? "other";
}

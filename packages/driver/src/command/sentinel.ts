/** Reads the reply of a program that has no Profile off its terminal, between the prompt's echo and a marker. */

import type { CompletionReason } from "@cueloop/schema/internal";

const MARK = "CUELOOP_END_";
const LAST_WORDS = "with nothing between them.";
const BULLET = /^[⏺●] ?/gmu;

/** The marker is asked for in two halves, so that no echo of the prompt can hold it. */
export const withRequestFor = (nonce: string, prompt: string): string =>
  `${prompt.trimEnd()} (End your reply with a line that joins ${MARK} and ${nonce} ${LAST_WORDS})`;

/** A program that wraps its own lines may break a word anywhere, and frame or indent what follows. */
const across = (text: string) =>
  new RegExp(
    Array.from(text.replaceAll(" ", ""), (letter) => letter.replace(/\W/, "\\$&")).join("[\\s│┃]*"),
    "g",
  );

export interface ScreenReply {
  text: string;
  /** How many replies have opened. */
  regions: number;
  marked: boolean;
}

export interface ScreenOutcome {
  reason: CompletionReason;
  isError: boolean;
  reply: ScreenReply;
}

/** `before` is the terminal's text just before the Enter, and `now` its text now. */
export function readReply(nonce: string, before: string, now: string): ScreenReply {
  const marker = [...now.matchAll(across(MARK + nonce))].at(-1);
  const upToMarker = now.slice(0, marker?.index);
  const echoes = [...upToMarker.matchAll(across(`${nonce} ${LAST_WORDS})`))];
  const echo = marker ? echoes.at(-1) : echoes[0];
  let start = echo ? echo.index + echo[0].length : 0;
  if (!echo) while (start < before.length && before[start] === now[start]) start++;

  const output = upToMarker.slice(start);
  const bullets = [...output.matchAll(BULLET)];
  const last = bullets.at(-1);
  const text = last ? output.slice(last.index + last[0].length).replaceAll("\n  ", "\n") : output;
  const tidy = text.replace(/^\s*\n/, "").trimEnd();
  return { text: tidy, regions: bullets.length || (tidy || marker ? 1 : 0), marked: marker !== undefined };
}

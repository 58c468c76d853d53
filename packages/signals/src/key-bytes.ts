/** Turns the name of a key, as any of the agents spells it, into the bytes that a terminal sends for it. */

const SHIFT = 1;
const ALT = 2;
const CTRL = 4;
const SUPER = 8;
const MODIFIERS = new Map(
  Object.entries({
    shift: SHIFT,
    alt: ALT,
    opt: ALT,
    option: ALT,
    meta: ALT,
    ctrl: CTRL,
    control: CTRL,
    cmd: SUPER,
    command: SUPER,
    super: SUPER,
    win: SUPER,
  }),
);
const CHARACTERS = new Map(Object.entries({ enter: "\r", return: "\r", tab: "\t", space: " ", minus: "-" }));
/** The numbers of F5 to F12. */
const FUNCTION_KEYS = [15, 17, 18, 19, 20, 21, 23, 24];

/** A key with a modifier goes in the kitty protocol's form, which alone can tell Ctrl-Enter from Enter. */
function strokeBytes(stroke: string): string | undefined {
  const names = stroke.split(/[+-](?=.)/);
  const name = names.pop() ?? "";
  if (!names.every((modifier) => MODIFIERS.has(modifier))) return undefined;
  const held = names.reduce((all, modifier) => all | (MODIFIERS.get(modifier) ?? 0), 0);
  const character = CHARACTERS.get(name) ?? (/^.$/u.test(name) ? name : undefined);
  if (character) return held ? `\x1b[${character.codePointAt(0)};${held + 1}u` : character;

  const number = Number(/^f([1-9]|1[0-2])$/.exec(name)?.[1]);
  if (!number) return undefined;
  if (number > 4) return `\x1b[${FUNCTION_KEYS[number - 5]}${held ? `;${held + 1}` : ""}~`;
  return `\x1b${held ? `[1;${held + 1}` : "O"}${"PQRS"[number - 1]}`;
}

/** A space separates the strokes of a chord. Returns undefined for a key that cannot be pressed from here. */
export function keyBytes(key: string): string | undefined {
  const strokes = key.trim().toLowerCase().split(/\s+/).map(strokeBytes);
  return strokes.includes(undefined) ? undefined : strokes.join("");
}

/** A screen's keys as one table, from which its help is made too. */

export type Keymap<Action extends string> = Record<Action, { keys: string[]; help: string }>;

const KEY_LABELS: Record<string, string> = {
  up: "↑",
  down: "↓",
  pageUp: "PgUp",
  pageDown: "PgDn",
  escape: "Esc",
  enter: "Enter",
  space: "Space",
  left: "←",
  right: "→",
};

export const keyLabel = (key: string) => KEY_LABELS[key] ?? key.replace("ctrl+", "^");

export function actionForKey<Action extends string>(keymap: Keymap<Action>, key: string): Action | undefined {
  return (Object.keys(keymap) as Action[]).find((action) => keymap[action].keys.includes(key));
}

export const NAMED_KEYS =
  "enter escape space tab backspace delete up down left right home end pageUp pageDown".split(" ");

/** Turns a key from the settings into the name that a screen gives it. Returns undefined if it is no key. */
function keyNamed(text: string): string | undefined {
  const [, modifier = "", name = ""] = /^((?:ctrl|shift|alt)\+)?(.+)$/is.exec(text) ?? [];
  if (/^\S$/u.test(name)) return modifier ? text.toLowerCase() : name;
  const named = NAMED_KEYS.find((key) => key.toLowerCase() === name.toLowerCase());
  return named ? modifier.toLowerCase() + named : /^f\d\d?$/i.test(name) ? text.toLowerCase() : undefined;
}

/** Applies the keys that the person chose. A chosen key is taken away from any action that had it by default. */
export function rebind<Action extends string>(
  keymap: Keymap<Action>,
  chosen: Partial<Record<string, string[]>>,
  table: string,
): { keys: Keymap<Action>; problems: string[] } {
  const problems: string[] = [];
  const valid = new Map<string, string[]>();
  for (const [action, names = []] of Object.entries(chosen)) {
    const unknown = names.find((name) => !keyNamed(name));
    if (!Object.hasOwn(keymap, action)) {
      problems.push(`${table}.${action}: There is no such action. Known: ${Object.keys(keymap).join(", ")}.`);
      continue;
    }
    const known = names.flatMap((name) => keyNamed(name) ?? []);
    if (unknown !== undefined)
      problems.push(`${table}.${action}: "${unknown}" is no key. Write it as "x", "enter" or "ctrl+x".`);
    if (unknown === undefined || known.length > 0) valid.set(action, known);
  }
  const taken = [...valid.values()].flat();
  const entries = Object.entries<Keymap<Action>[Action]>(keymap).map(([action, { keys, help }]) => [
    action,
    { keys: valid.get(action) ?? keys.filter((key) => !taken.includes(key)), help },
  ]);
  return { keys: Object.fromEntries(entries) as Keymap<Action>, problems };
}

import type { Keymap } from "../keymap.ts";

const KEYS = {
  down: { keys: ["j", "down"], help: "next" },
  up: { keys: ["k", "up"], help: "previous" },
  page_down: { keys: ["pageDown", "ctrl+d"], help: "a page down" },
  page_up: { keys: ["pageUp", "ctrl+u"], help: "a page up" },
  top: { keys: ["g", "home"], help: "first" },
  bottom: { keys: ["G", "end"], help: "last" },
  open: { keys: ["enter"], help: "jump to it, or open it" },
  reply: { keys: ["r"], help: "reply to the agent" },
  review: { keys: ["d"], help: "review the Pane's changes" },
  seen: { keys: ["m"], help: "mark as seen" },
  filter: { keys: ["/"], help: "filter" },
  preview: { keys: ["p"], help: "show or hide the preview" },
  help: { keys: ["?"], help: "these keys" },
  quit: { keys: ["q", "escape"], help: "leave" },
} satisfies Keymap<string>;

export type InboxKeys = Keymap<keyof typeof KEYS>;

const NAMED_KEYS =
  "enter escape space tab backspace delete up down left right home end pageUp pageDown".split(" ");

/** A key as the terminal's reader names it, in whatever case a named one was written. */
function keyNamed(text: string): string | undefined {
  const [, modifier = "", name = ""] = /^((?:ctrl|shift|alt)\+)?(.+)$/is.exec(text) ?? [];
  if (/^\S$/u.test(name)) return modifier ? text.toLowerCase() : name;
  const named = NAMED_KEYS.find((key) => key.toLowerCase() === name.toLowerCase());
  return named ? modifier.toLowerCase() + named : /^f\d\d?$/i.test(name) ? text.toLowerCase() : undefined;
}

/** A key that the person gives to one action is taken from any other. `problems` are those of `[keys.inbox]`. */
export function inboxKeys(chosen: Record<string, string[]>): { keys: InboxKeys; problems: string[] } {
  const problems: string[] = [];
  const valid = new Map<string, string[]>();
  for (const [action, names] of Object.entries(chosen)) {
    const unknown = names.find((name) => !keyNamed(name));
    if (!Object.hasOwn(KEYS, action)) {
      problems.push(`keys.inbox.${action}: There is no such action. Known: ${Object.keys(KEYS).join(", ")}.`);
    } else if (unknown !== undefined) {
      problems.push(`keys.inbox.${action}: "${unknown}" is no key. Write it as "x", "enter" or "ctrl+x".`);
    } else
      valid.set(
        action,
        names.flatMap((name) => keyNamed(name) ?? []),
      );
  }
  const taken = [...valid.values()].flat();
  const entries = Object.entries(KEYS).map(([action, { keys, help }]) => [
    action,
    { keys: valid.get(action) ?? keys.filter((key) => !taken.includes(key)), help },
  ]);
  return { keys: Object.fromEntries(entries) as InboxKeys, problems };
}

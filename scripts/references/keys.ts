import { PERSONAL_KEYS } from "../../packages/config/src/settings-schema.ts";
import { inboxKeys } from "../../packages/view-model/src/inbox/keys.ts";
import { type Keymap, NAMED_KEYS } from "../../packages/view-model/src/screen/keymap.ts";
import { reviewKeys } from "../../packages/view-model/src/screen/keys.ts";
import { code, fenced, page, sentence, table } from "./markdown.ts";

const keyTable = (keymap: Keymap<string>) =>
  table(
    ["Keys", "Does", "Action"],
    Object.entries(keymap).map(([action, { keys, help }]) => [
      keys.map(code).join(" "),
      sentence(help),
      code(action),
    ]),
  );

/** What is no action, and so is in no keymap. */
const FIXED = [
  ["`enter`", "While writing: save or send"],
  ["`ctrl+j` `alt+enter` `shift+enter`", "While writing: break the line"],
  ["`escape`", "While writing: leave, and keep the draft"],
  ["`ctrl+g`", "While writing on the review screen: go on in your editor"],
  ["`ctrl+a` `ctrl+e` `ctrl+w` `ctrl+u` `ctrl+k`", "While writing: as in a shell"],
  ["`tab`", "On the verdict card: choose the outcome. Only Enter straight after it approves"],
  [
    "`down` `up` `ctrl+n` `ctrl+p`",
    "In a list of files, headings or comments: move. Typing filters the list",
  ],
  ["`ctrl+l`", "Draw the screen again"],
  ["`ctrl+z`", "Suspend"],
  ["`ctrl+c`", "Leave"],
  ["`ctrl+]`", "At an agent's terminal, after `cueloop run attach`: leave it running"],
];

export function keysPage(): string {
  const personal = PERSONAL_KEYS.map((key) => code(key.replace("keys.", ""))).join(", ");
  return page("Keys", "the keys.ts of its screen, under packages/view-model/src", [
    "`?` shows the keys of the screen that you are on.",
    "## The review screen",
    keyTable(reviewKeys),
    "## The inbox",
    keyTable(inboxKeys({}).keys),
    "## Keys that cannot be rebound",
    table(["Keys", "Does"], FIXED),
    "## Rebinding",
    "Give an action a key or a list of keys in your [settings](settings.md). They replace its own, and are taken from any other action.",
    fenced("toml", [
      "[keys] # the review screen",
      'comment = "i"',
      "",
      "[keys.inbox]",
      'reply = ["r", "ctrl+r"]',
    ]),
    `A key is a character, a function key such as \`f5\`, or one of ${NAMED_KEYS.map(code).join(", ")}. It may follow \`ctrl+\`, \`alt+\` or \`shift+\`.`,
    `A repository's settings cannot rebind ${personal}.`,
  ]);
}

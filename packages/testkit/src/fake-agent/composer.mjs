/** What Claude Code's composer makes of a key and of a paste. */
import fs from "node:fs";

const KEY_NAMES = {
  "\r": "enter",
  "\x1b\r": "meta+enter",
  "\x1b[13;2u": "shift+enter",
  "\x1b[13;3u": "meta+enter",
  "\x1b[13;5u": "ctrl+enter",
};

/** The file is read at each key, since Claude Code takes up an edit by itself. */
export function actionOf(key) {
  if (!KEY_NAMES[key]) return undefined;
  const file = `${process.env.CLAUDE_CONFIG_DIR || `${process.env.HOME}/.claude`}/keybindings.json`;
  const blocks = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")).bindings : [];
  const own = blocks.filter(({ context }) => context === "Chat").map(({ bindings }) => bindings);
  return Object.assign({ enter: "chat:submit" }, ...own)[KEY_NAMES[key]];
}

const isImage = (part) => /^\/.*\.(png|jpe?g|gif|webp)$/i.test(part.trim()) && fs.existsSync(part.trim());

/** The path of an image becomes an attachment, which stands before the rest of its paste. */
export function afterPaste(draft, paste) {
  const text = paste.replace(/\r\n?/g, "\n");
  const parts = text.split(/\n| (?=\/)/);
  const images = parts.filter(isImage).map((_, at) => `[Image #${at + 1}]`);
  if (images.length === 0) return draft + text;
  return draft + images.join(" ") + parts.filter((part) => !isImage(part)).join("\n");
}

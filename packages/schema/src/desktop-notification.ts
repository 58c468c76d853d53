/** The command that shows a desktop notification. The title and the body travel only as arguments. */
export function desktopNotificationArgv(
  platform: string,
  title: string,
  body: string,
): [string, ...string[]] {
  if (platform === "darwin") {
    const script = [
      "on run argv",
      "display notification (item 2 of argv) with title (item 1 of argv)",
      "end run",
    ];
    return ["osascript", ...script.flatMap((line) => ["-e", line]), "--", title, body];
  }
  // notify-send reads backslash escapes in a body, and the desktop reads markup.
  const escaped = body.replace(/[&<>\\]/g, (character) => `&#${character.charCodeAt(0)};`);
  return ["notify-send", "--app-name=cueloop", "--", title, escaped];
}

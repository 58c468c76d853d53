/** A stand-in for Claude Code that asks one question, in the layouts that were recorded from it, and notes the answer. */
import fs from "node:fs";
import { recordedScreen, tempDir } from "@cueloop/testkit";

/** This runs as a program of its own, so it uses nothing from around it. */
function ask({ isMultiple, answerFile, closed }, { writeFileSync }) {
  const options = [
    ["SQLite", "One file, no server"],
    ["Postgres", "A server, many writers"],
    ["Redis", "Memory"],
  ];
  const ticked = new Set();
  let at = 0;
  let typed = "";
  const show = (screen) => process.stdout.write(`\x1b[H\x1b[J${screen.replaceAll("\n", "\r\n")}`);
  const row = (n, text) => `  ${n === at ? "❯" : " "} ${text}`;
  const box = (n) => (isMultiple ? `[${ticked.has(n) ? "✔" : " "}] ` : "");
  const draw = () =>
    show(
      [
        "❯ Pick a database\n",
        "─".repeat(80),
        "  Ask · Database\n\n  Which database should the service use?\n",
        ...options.map(
          ([label, about], n) =>
            `${row(n, `${n + 1}. ${box(n)}${label}`)}\n${" ".repeat(7 + box(n).length)}${about}`,
        ),
        row(3, `4. ${box(3)}${typed || "Type something else"}`),
        ...(isMultiple ? [row(4, "   Submit")] : []),
        "\n  ↑/↓ to navigate · enter to select · esc to cancel",
      ].join("\n"),
    );
  process.stdin.setRawMode(true).on("data", (data) => {
    const key = String(data).replace(/\x1b\[20[01]~/g, "");
    if (key === "\x1b[B" || key === "\x1b[A") at += key === "\x1b[B" ? 1 : -1;
    else if (isMultiple && at < 3) ticked.add(at);
    else if (key !== "\r") typed += key;
    else {
      const chosen = isMultiple ? [...ticked] : [at];
      writeFileSync(answerFile, typed || chosen.map((n) => options[n][0]).join(", "));
      return show(closed);
    }
    return draw();
  });
  draw();
}

export function anAskingAgent({ isMultiple = false } = {}) {
  const dir = tempDir();
  const answerFile = `${dir}/answer`;
  const settings = { isMultiple, answerFile, closed: recordedScreen("claude-code-short-reply-80").screen };
  const script = `#!${process.execPath}\n(${ask.toString()})(${JSON.stringify(settings)}, require("node:fs"));`;
  fs.writeFileSync(`${dir}/claude`, script, { mode: 0o755 });
  fs.writeFileSync(answerFile, "");
  return { command: `${dir}/claude`, answer: () => fs.readFileSync(answerFile, "utf8") };
}

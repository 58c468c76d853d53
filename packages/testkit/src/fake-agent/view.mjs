/** Draws the fake agent as Claude Code draws itself: the conversation, then a dialog or the composer. */

const dim = (text) => `\x1b[2m${text}\x1b[22m`;

function wrap(text, first, cols) {
  const row = new RegExp(`.{1,${cols - 3}}`, "gu");
  return text
    .split("\n")
    .flatMap((line) => line.match(row) ?? [""])
    .map((line, at) => (at === 0 ? first : "  ") + line);
}

function dialogRows({ type, subject }, cols) {
  const [rule, dashes] = ["─".repeat(cols), "╌".repeat(cols)];
  const choices = [" ❯ 1. Yes", "   2. No", ""];
  if (type === "trust") {
    return [
      rule,
      ` ${subject}`,
      "",
      " ❯ Yes, I trust this folder",
      "   No, exit",
      "",
      " enter to confirm · esc to cancel",
    ];
  }
  if (type === "question") {
    return [
      rule,
      "  Ask · Question",
      "",
      ...wrap(subject, "  ", cols),
      ...choices,
      "  enter to select · esc to cancel",
    ];
  }
  const command = [dashes, ...wrap(subject, " ", cols), dashes];
  return [
    rule,
    " Bash command",
    ...command,
    " Do you want to proceed?",
    ...choices,
    " tab to amend · esc to cancel",
  ];
}

function composerRows({ draft, working, frame, clock }, cols) {
  const rule = "─".repeat(cols);
  const spinner = working ? [`${"·✢✳✶✻✽"[frame % 6]} Working…`] : [];
  // A long draft scrolls, to keep its end in view.
  const shown = wrap(draft, "  ", cols).slice(-8).join("\n").slice(2);
  const text = `❯\u00a0${draft ? shown : dim('Try "fix the build"')}`.split("\n");
  const hint = working ? " · esc to interrupt" : " · ? for shortcuts";
  return [
    ...spinner,
    rule,
    ...text,
    rule,
    ...(clock ? [`  ${clock}`] : []),
    `  ⏸ manual mode on${draft ? "" : hint}`.slice(0, cols),
  ];
}

/** The whole screen, as one write. */
export function render(state, cols, rows) {
  const lines = [
    " ▐▛███▛█   Claude Code v0.0.0",
    "▝▜██████▀  Opus 0.0 · Fake",
    "",
    ...state.history.slice(-rows).flatMap(([mark, text]) => [...wrap(text, `${mark} `, cols), ""]),
    ...(state.dialog ? dialogRows(state.dialog, cols) : composerRows(state, cols)),
  ];
  return `\x1b[H\x1b[J${lines.slice(-rows).join("\r\n")}`;
}

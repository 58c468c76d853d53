/** A marked block at the end of the person's tmux.conf: two keys and a part of the status line. */
import fs from "node:fs";
import { STATUS_OPTION, STATUS_UNTIL_VARIABLE } from "@cueloop/schema/internal";
import { appendLines, blockIn, cannotEdit, type Edit, END, eolOf, START, withoutBlock } from "../edit.ts";
import { shellLine } from "../launcher.ts";
import { sourcedTexts } from "./tmux-sourced.ts";

/** tmux's default of 40 columns is already filled by its own status text. */
const STATUS_COLUMNS = 80;
/** `T:` expands the option as a format, with the time filled in. */
const IN_STATUS_LINE = "#{T:@cueloop_status}";

/** In Oh my tmux!, the comments of a file are a shell script, which skips tmux's commands from this line to its mark. */
const SCRIPT_START = /^# +: *<< *['"]?\w+['"]?[ \t]*\r?\n/m;

const quoted = (text: string) => `"${text.replace(/["$\\]/g, "\\$&")}"`;

function linesFor(own: string, argv: string[]): string[] {
  const cueloop = shellLine(argv);
  const inFormat = cueloop.replaceAll("#", "##");
  const isBound = (name: string) =>
    new RegExp(
      String.raw`(?:^\s*|^[^#\n]*["'{;]\s*)bind(?:-key)?(?: +-r| +-T +prefix| +-N +(?:"[^"]*"|'[^']*'|\S+))* +['"]?${name}['"]?\s`,
      "m",
    ).test(own);
  const key = (name: string, action: string) =>
    isBound(name)
      ? `# You have bound ${name}. With another key: bind-key KEY ${action}`
      : `bind-key ${name} ${action}`;
  // While a daemon keeps the counts, the status line runs nothing. Otherwise it runs the command that has one keep them.
  const ask = `#(${cueloop.replace(/[#,}]/g, "#$&").replaceAll("%", "%%")} panes status --tmux --set-option)`;
  const status = `#{?#{e|<:%s,#{${STATUS_UNTIL_VARIABLE}}},#{${STATUS_OPTION}},${ask}}`;
  const popup = `-E -w 90% -h 85% ${quoted(cueloop)}`;
  // The inbox draws a frame of its own. tmux 3.2 cannot leave out a popup's border.
  const borderless = `if-shell -F "#{m:3.2*,#{version}}" {} { bind-key i display-popup -B ${popup} }`;
  return [
    START,
    key("i", `display-popup ${popup}`),
    ...(isBound("i") ? [] : [borderless]),
    key("N", `run-shell -b ${quoted(`${inFormat} panes next`)}`),
    `set-option -g @cueloop_status ${quoted(status)}`,
    // The test keeps a second `source-file` from adding it again.
    `if-shell -F "#{m/r:panes status|@cueloop_status,#{status-left}#{status-right}}" {} {`,
    `  set-option -gF status-right "#${IN_STATUS_LINE} #{status-right}"`,
    `  if-shell -F "#{e|<:#{status-right-length},${STATUS_COLUMNS}}" { set-option -g status-right-length ${STATUS_COLUMNS} }`,
    "}",
    END,
  ];
}

interface Place {
  argv: string[];
  home: string;
  env: NodeJS.ProcessEnv;
}

function withBlock(text: string, lines: string[]): string {
  const script = SCRIPT_START.exec(text);
  if (script) {
    const own = withoutBlock(text);
    const at = script.index + script[0].length;
    return appendLines(own.slice(0, at), lines) + own.slice(at);
  }
  const block = blockIn(text);
  return block
    ? text.slice(0, block[0]) + lines.join(eolOf(text)) + text.slice(block[1])
    : appendLines(text, lines);
}

/** The block goes into `file`, unless that is a script, whose own place for the person's lines is `FILE.local`. */
export function tmuxEdits(file: string, place: Place): Edit[] {
  const main = fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, "utf8") : "";
  const editOf = (target: string, otherText: string): Edit => ({
    file: target,
    holds: "prefix i (inbox) and prefix N (next pane) unless you have bound them, status line",
    notice: `To use it in a tmux that is running: tmux source-file ${shellLine([file])}`,
    install(text) {
      const own = withoutBlock(text);
      return withBlock(
        text,
        linesFor([own, otherText, ...sourcedTexts(target, own, place)].join("\n"), place.argv),
      );
    },
    remove: withoutBlock,
  });
  if (!SCRIPT_START.test(main)) return [editOf(file, "")];
  const local = `${file}.local`;
  if (!fs.existsSync(local)) {
    const hint = `Create ${local}, which such a set-up reads your own lines from, and run cueloop setup again.`;
    const install = () => {
      throw cannotEdit(
        "its comments are a shell script, as in Oh my tmux!, and more lines would break it.",
        hint,
      );
    };
    return [{ ...editOf(file, ""), install }];
  }
  const notice = `Your theme may set the status line. If so, add this to it: ${IN_STATUS_LINE}`;
  const inLocal = editOf(local, main.includes(START) ? main.slice(0, main.indexOf(START)) : main);
  // An earlier release put the block at the end of the script.
  const mend = main.includes(START)
    ? [{ ...editOf(file, ""), holds: "nothing any more", install: withoutBlock }]
    : [];
  return [...mend, { ...inLocal, notice: `${inLocal.notice}\n${notice}` }];
}

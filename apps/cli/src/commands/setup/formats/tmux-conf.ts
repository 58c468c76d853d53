/** A marked block at the end of the person's tmux.conf: two keys and a part of the status line. */
import { appendLines, cutLines, type Edit, eolOf, cannotEdit } from "../edit.ts";
import { shellLine } from "../launcher.ts";

const START = "# >>> cueloop setup >>>";
const END = "# <<< cueloop setup <<<";
/** tmux's default of 40 columns is already filled by its own status text. */
const STATUS_COLUMNS = 80;

const quoted = (text: string) => `"${text.replace(/["$\\]/g, "\\$&")}"`;

function blockIn(text: string): [start: number, end: number] | undefined {
  const start = text.indexOf(START);
  const end = text.indexOf(END);
  if (start < 0 && end < 0) return undefined;
  if (start < 0 || end < start) throw cannotEdit(`it has only one of the lines "${START}" and "${END}".`);
  return [start, end + END.length];
}

function without(text: string): string {
  const block = blockIn(text);
  return block ? cutLines(text, ...block) : text;
}

function linesFor(own: string, argv: string[]): string[] {
  const cueloop = shellLine(argv);
  const inFormat = cueloop.replaceAll("#", "##");
  const isBound = (name: string) =>
    new RegExp(
      String.raw`^\s*bind(?:-key)?(?: +-r| +-T +prefix| +-N +(?:"[^"]*"|'[^']*'|\S+))* +['"]?${name}['"]?\s`,
      "m",
    ).test(own);
  const key = (name: string, action: string) =>
    isBound(name)
      ? `# You have bound ${name}. With another key: bind-key KEY ${action}`
      : `bind-key ${name} ${action}`;
  const status = `#(${inFormat} panes status --tmux) `.replaceAll("#", "##");
  const popup = `-E -w 90% -h 85% ${quoted(cueloop)}`;
  // The inbox draws a frame of its own. tmux 3.2 cannot leave out a popup's border.
  const borderless = `if-shell -F "#{m:3.2*,#{version}}" {} { bind-key i display-popup -B ${popup} }`;
  return [
    START,
    key("i", `display-popup ${popup}`),
    ...(isBound("i") ? [] : [borderless]),
    key("N", `run-shell -b ${quoted(`${inFormat} panes next`)}`),
    // The test keeps a second `source-file` from adding it again.
    `if-shell -F "#{m:*panes status*,#{status-left}#{status-right}}" {} {`,
    `  set-option -gF status-right ${quoted(`${status}#{status-right}`)}`,
    `  if-shell -F "#{e|<:#{status-right-length},${STATUS_COLUMNS}}" { set-option -g status-right-length ${STATUS_COLUMNS} }`,
    "}",
    END,
  ];
}

export function tmuxConf(file: string, argv: string[]): Edit {
  return {
    file,
    holds: "prefix i (inbox) and prefix N (next Pane) unless you have bound them, status line",
    notice: `To use it in a tmux that is running: tmux source-file ${shellLine([file])}`,
    install(text) {
      const block = blockIn(text);
      const lines = linesFor(without(text), argv);
      return block
        ? text.slice(0, block[0]) + lines.join(eolOf(text)) + text.slice(block[1])
        : appendLines(text, lines);
    },
    remove: without,
  };
}

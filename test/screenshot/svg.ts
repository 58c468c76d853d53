/** Draws a captured terminal as an SVG. Each character is put in its cell, so the reader's fonts cannot shift a column. */
import { Unicode11Addon } from "@xterm/addon-unicode11";
import xterm, { type IBufferCell } from "@xterm/headless";

const CELL = { width: 8, height: 18, baseline: 13 };
const MARGIN = 12;
const FONT = "13.3px ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";

/** The colours of the terminal itself. The border sets it off from a dark page. */
const TERMINAL = {
  background: "#16181d",
  foreground: "#d7dae0",
  border: "#3d444d",
  palette: ["#16181d", "#f07178", "#7ec97e", "#e5c07b", "#61afef", "#c792ea", "#5fc6d6", "#d7dae0"],
};

/** The edges of its cell that each reaches. As in a terminal they are strokes, since a font's would leave gaps. */
const LINES: Record<string, string> = {
  "─": "lr",
  "│": "tb",
  "┌": "rb",
  "┐": "lb",
  "└": "rt",
  "┘": "lt",
  "├": "tbr",
  "┤": "tbl",
  "┬": "lrb",
  "┴": "lrt",
  "┼": "lrtb",
};

function colour(value: number, isRgb: boolean): string {
  if (isRgb) return `#${value.toString(16).padStart(6, "0")}`;
  if (value < 16) return TERMINAL.palette[value % 8];
  throw new Error(`The screen uses colour ${value} of 256, which this does not draw.`);
}

function looksOf(cell: IBufferCell) {
  const fg = cell.isFgDefault() ? TERMINAL.foreground : colour(cell.getFgColor(), cell.isFgRGB());
  const bg = cell.isBgDefault() ? TERMINAL.background : colour(cell.getBgColor(), cell.isBgRGB());
  const [ink, paper] = cell.isInverse() ? [bg, fg] : [fg, bg];
  const style = [
    cell.isBold() && ' font-weight="bold"',
    cell.isItalic() && ' font-style="italic"',
    cell.isUnderline() && ' text-decoration="underline"',
  ];
  const dim = cell.isDim() ? ' opacity=".6"' : "";
  return {
    paper,
    text: `fill="${ink}"${dim}${style.filter(Boolean).join("")}`,
    stroke: `stroke="${ink}"${dim}`,
  };
}

const escape = (text: string) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

function strokes(edges: string, x: number, y: number): string {
  const [midX, midY] = [x + CELL.width / 2, y + CELL.height / 2];
  const ends = { l: `H${x}`, r: `H${x + CELL.width}`, t: `V${y}`, b: `V${y + CELL.height}` };
  if (edges === "lr") return `M${x} ${midY}${ends.r}`;
  return edges.replace(/./g, (edge) => `M${midX} ${midY}${ends[edge]}`);
}

/** `screen` is what `tmux capture-pane -e -N` printed. */
export async function toSvg(screen: string, size: { cols: number; rows: number }, title: string) {
  const terminal = new xterm.Terminal({ ...size, allowProposedApi: true, convertEol: true });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  await new Promise<void>((done) => terminal.write(screen.replace(/\n$/, ""), done));

  // One path for each colour, so that no seam shows between cells.
  const [papers, lines] = [new Map<string, string>(), new Map<string, string>()];
  const add = (paths: Map<string, string>, key: string, d: string) =>
    paths.set(key, (paths.get(key) ?? "") + d);
  const words: string[] = [];
  for (let row = 0; row < size.rows; row++) {
    const y = MARGIN + row * CELL.height;
    let word = { looks: "", x: "", text: "" };
    const endWord = () => {
      if (word.text)
        words.push(`<text x="${word.x}" y="${y + CELL.baseline}" ${word.looks}>${escape(word.text)}</text>`);
      word = { looks: "", x: "", text: "" };
    };
    for (let col = 0; col < size.cols; col++) {
      const cell = terminal.buffer.active.getLine(row).getCell(col);
      const [x, char, looks] = [MARGIN + col * CELL.width, cell.getChars().trim(), looksOf(cell)];
      if (looks.paper !== TERMINAL.background)
        add(papers, `fill="${looks.paper}"`, `M${x} ${y}h${CELL.width}v${CELL.height}h-${CELL.width}z`);
      if (!char || LINES[char] || looks.text !== word.looks) endWord();
      if (LINES[char]) add(lines, looks.stroke, strokes(LINES[char], x, y));
      else if (char)
        word = { looks: looks.text, x: word.text ? `${word.x} ${x}` : `${x}`, text: word.text + char };
    }
    endWord();
  }

  const [width, height] = [size.cols * CELL.width + 2 * MARGIN, size.rows * CELL.height + 2 * MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" style="font: ${FONT}; font-variant-ligatures: none">`,
    `<title>${escape(title)}</title>`,
    `<rect x=".5" y=".5" width="${width - 1}" height="${height - 1}" rx="8" fill="${TERMINAL.background}" stroke="${TERMINAL.border}"/>`,
    ...[...papers, ...lines].map(([looks, d]) => `<path ${looks} d="${d}"/>`),
    ...words,
    "</svg>\n",
  ].join("\n");
}

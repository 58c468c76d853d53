/**
 * What each style looks like. A line is tinted only when the background is known, from the terminal or from the
 * theme's name. Until then only the terminal's own 16 colours are used, which read well on any background.
 */
import type { Settings, ThemeName, ThemeToken } from "@cueloop/config/settings";
import type { Style } from "../text/row.ts";

export type Rgb = [red: number, green: number, blue: number];

export interface ThemeOptions {
  theme: ThemeName;
  colours: Settings["theme"];
  env: NodeJS.ProcessEnv;
  /** The background colour that the terminal reported. */
  background?: Rgb;
}

/** The SGR parameters of each style. Of two that set one colour, the later wins. */
export type Theme = Record<Style, string>;

const TEXT_COLOURS = "accent added removed comment warning faint keyword string number function type".split(
  " ",
);
/** A background, and then one colour for each of `TEXT_COLOURS`. */
const PALETTES = {
  dark: "16181d 5fc6d6 6fcf87 f2777f d49cf0 e8c070 868e9c c699f0 a5cff5 f0a870 79b0f7 62cdbb",
  light: "ffffff 00727f 1a7534 c0262f 8a3fc0 8f5c00 687080 8a35b8 0d4a8a a84a00 1f56c8 00705f",
  "rose-pine-moon": "232136 9ccfd8 8fc9a8 eb6f92 c4a7e7 f6c177 908caa 5aa5c4 f6c177 ea9a97 ea9a97 9ccfd8",
  "catppuccin-mocha": "1e1e2e 89dceb a6e3a1 f38ba8 f5c2e7 f9e2af 9399b2 cba6f7 a6e3a1 fab387 89b4fa f9e2af",
  "tokyo-night": "1a1b26 7dcfff 9ece6a f7768e bb9af7 e0af68 7982a9 bb9af7 9ece6a ff9e64 7aa2f7 2ac3de",
  "gruvbox-dark": "282828 8ec07c b8bb26 fb4934 d3869b fabd2f 928374 fb4934 b8bb26 d3869b 83a598 fabd2f",
  nord: "2e3440 88c0d0 a3be8c bf616a b48ead ebcb8b 8892a8 81a1c1 a3be8c b48ead 88c0d0 8fbcbb",
};

/** A tint mixes a `share` of a colour into the background. `indexed` is its dark and light form among 256 colours. */
const TINTS = {
  added_line: { of: "2ea043", share: 0.16, indexed: [22, 194] },
  removed_line: { of: "f85149", share: 0.14, indexed: [52, 224] },
  added_word: { of: "2ea043", share: 0.4, indexed: [28, 157] },
  removed_word: { of: "f85149", share: 0.36, indexed: [124, 217] },
  selected: { of: "6e8cc8", share: 0.3, indexed: [238, 253] },
};

const COLOUR_NAMES = "black red green yellow blue magenta cyan white".split(" ");
const TERMINAL_COLOURS: Partial<Record<ThemeToken, string>> = {
  accent: "36",
  added: "32",
  removed: "31",
  comment: "35",
  warning: "33",
  keyword: "35",
  string: "33",
  number: "36",
  function: "34",
  type: "36",
};

const rgbOf = (hex: string) =>
  [0, 2, 4].map((at) => parseInt(hex.replace("#", "").slice(at, at + 2), 16)) as Rgb;
const isLight = ([red, green, blue]: Rgb) => 0.299 * red + 0.587 * green + 0.114 * blue > 128;

/** `COLORFGBG` is `15;0` for white on black. */
function paletteName({ theme, background, env }: ThemeOptions): keyof typeof PALETTES | undefined {
  if (theme !== "cueloop") return theme === "terminal" ? undefined : theme;
  if (background) return isLight(background) ? "light" : "dark";
  const index = /;(\d+)$/.exec(env.COLORFGBG ?? "")?.[1];
  return index === undefined ? undefined : index === "7" || index === "15" ? "light" : "dark";
}

function colourCodes(options: ThemeOptions): Partial<Record<string, string>> {
  const exact = /^(?:truecolor|24bit)$/.test(options.env.COLORTERM ?? "");
  const level = (value: number) => (value < 48 ? 0 : value < 115 ? 1 : Math.floor((value - 35) / 40));
  const code = (layer: 38 | 48, rgb: Rgb) =>
    exact
      ? `${layer};2;${rgb.join(";")}`
      : `${layer};5;${16 + 36 * level(rgb[0]) + 6 * level(rgb[1]) + level(rgb[2])}`;

  const codes: Partial<Record<string, string>> = { ...TERMINAL_COLOURS };
  const name = paletteName(options);
  const [own, ...textColours] = name ? PALETTES[name].split(" ").map(rgbOf) : [];
  if (own) {
    textColours.forEach((rgb, index) => (codes[TEXT_COLOURS[index] ?? ""] = code(38, rgb)));
    const ground = options.background ?? own;
    for (const [token, { of, share, indexed }] of Object.entries(TINTS)) {
      const mixed = rgbOf(of).map((part, at) => Math.round(part * share + (ground[at] ?? 0) * (1 - share)));
      const nearest = indexed[isLight(ground) ? 1 : 0];
      // Among 256 colours a changed word's dark tint is so strong that only white reads well on it.
      const sgr = token.endsWith("_word") && !isLight(ground) ? ";38;5;231" : "";
      codes[token] = exact ? code(48, mixed as Rgb) : `48;5;${nearest}${sgr}`;
    }
  }
  for (const [token, colour] of Object.entries(options.colours)) {
    const layer = token in TINTS ? 48 : 38;
    if (colour?.startsWith("#")) codes[token] = code(layer, rgbOf(colour));
    else if (colour) codes[token] = String(layer - 8 + COLOUR_NAMES.indexOf(colour));
  }
  return codes;
}

export function themeFor(options: ThemeOptions): Theme {
  const codes = options.env.NO_COLOR ? {} : colourCodes(options);
  const sgr = (token: ThemeToken, attribute = "") => [attribute, codes[token]].filter(Boolean).join(";");
  const faint = codes.faint ?? "2";
  return {
    frame: codes.faint ? `2;${faint}` : faint,
    faint,
    strong: "1",
    emphasis: "3",
    link: sgr("accent", "4"),
    struck: `9;${faint}`,
    accent: sgr("accent"),
    added: sgr("added"),
    removed: sgr("removed"),
    comment: sgr("comment"),
    warning: sgr("warning"),
    error: sgr("removed", "1"),
    cursor: "7",
    match: sgr("warning", "7"),
    selected: sgr("selected"),
    addedLine: codes.added_line ?? sgr("added"),
    removedLine: codes.removed_line ?? sgr("removed"),
    addedWord: codes.added_word ?? sgr("added", "1;4"),
    removedWord: codes.removed_word ?? sgr("removed", "1;4"),
    keyword: sgr("keyword"),
    string: sgr("string"),
    number: sgr("number"),
    function: sgr("function"),
    type: sgr("type"),
    remark: `3;${faint}`,
  };
}

export const ASK_BACKGROUND = "\x1b]11;?\x1b\\";

/** The colour in a terminal's answer to `ASK_BACKGROUND`. Each part has one to four hex digits. */
export function parseBackground(sequence: string): Rgb | undefined {
  const parts = /^\x1b\]11;rgba?:([\da-f]+)\/([\da-f]+)\/([\da-f]+)/i.exec(sequence)?.slice(1);
  return parts?.map((hex) => Math.round((parseInt(hex, 16) / (16 ** hex.length - 1)) * 255)) as
    | Rgb
    | undefined;
}

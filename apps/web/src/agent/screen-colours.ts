/**
 * Reads the colour codes of an agent's screen. The agent chose its colours for a terminal whose background is unknown, so
 * each becomes the nearest of the app's own, which can be read in both the light and the dark scheme.
 */
type Hue = "removed" | "warning" | "added" | "accent";
type Colour = Hue | "faint" | undefined;

interface Style {
  text?: Colour;
  background?: Colour;
  isBold?: boolean;
  isDim?: boolean;
  isInverse?: boolean;
}

const COLOUR_CODE = /\x1b\[([\d;:]*)m/;
/** Black, red, green, yellow, blue, magenta, cyan and white. */
const BASIC: Colour[] = [undefined, "removed", "added", "warning", "accent", "accent", "accent", undefined];
const BRIGHT_BLACK = 8;
/** Channels that differ by less than this make a grey. The backgrounds of a diff are only faintly coloured. */
const MIN_CHROMA = { text: 48, background: 20 };

type Part = keyof typeof MIN_CHROMA;

function nearestColour([red = 0, green = 0, blue = 0]: number[], part: Part): Colour {
  const most = Math.max(red, green, blue);
  const chroma = most - Math.min(red, green, blue);
  // A grey that is nearly black or white is the agent's ordinary text.
  if (chroma < MIN_CHROMA[part]) return part === "text" && most > 70 && most < 180 ? "faint" : undefined;
  if (blue > most - chroma / 3) return "accent";
  if (green === most) return red > most - chroma / 4 ? "warning" : "added";
  return green - blue > chroma / 3 ? "warning" : "removed";
}

function paletteColour(index: number, part: Part): Colour {
  if (index < 16) return index === BRIGHT_BLACK && part === "text" ? "faint" : BASIC[index % 8];
  if (index >= 232) return nearestColour(Array<number>(3).fill(8 + (index - 232) * 10), part);
  const levels = [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6);
  return nearestColour(
    levels.map((level) => level && 55 + level * 40),
    part,
  );
}

function styleAfter(before: Style, parameters: string): Style {
  let style = { ...before };
  const codes = parameters.split(";").map(Number);
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const part = (code >= 40 && code < 50) || code >= 100 ? "background" : "text";
    if (code === 0) style = {};
    else if (code === 1) style.isBold = true;
    else if (code === 2) style.isDim = true;
    else if (code === 22) style.isBold = style.isDim = false;
    else if (code === 7 || code === 27) style.isInverse = code === 7;
    else if (code === 39 || code === 49) style[part] = undefined;
    else if (code === 38 || code === 48 || code === 58) {
      const isRgb = codes.shift() === 2;
      const colour = isRgb
        ? nearestColour(codes.splice(0, 3), part)
        : paletteColour(codes.shift() ?? 0, part);
      // The code 58 colours an underline.
      if (code !== 58) style[part] = colour;
    } else if (code >= 30 && code < 48) style[part] = paletteColour(code % 10, part);
    else if (code >= 90 && code < 108) style[part] = paletteColour(8 + (code % 10), part);
  }
  return style;
}

function classOf({ text, background, isBold, isDim, isInverse }: Style): string {
  const tone = isDim ? "faint" : text;
  const fill = isInverse ? "accent" : background;
  return [tone && `tone-${tone}`, fill && `on-${fill}`, isBold && "bold"].filter(Boolean).join(" ");
}

/** Returns the screen's plain text, and the CSS classes of each of its characters. */
export function readColours(screen: string): { text: string; classes: string[] } {
  let style: Style = {};
  let text = "";
  const classes: string[] = [];
  for (const [index, piece] of screen.split(COLOUR_CODE).entries()) {
    if (index % 2 === 1) style = styleAfter(style, piece);
    else {
      text += piece;
      classes.length = text.length;
      classes.fill(classOf(style), text.length - piece.length);
    }
  }
  return { text, classes };
}

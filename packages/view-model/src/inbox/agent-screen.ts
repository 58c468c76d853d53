/** Prepares an agent's screen for a place that is narrower than its own terminal. */

/** Matches the padding and the rules that an agent stretches to its own width. */
const STRETCHED = /([ \u2500-\u259f])\1{3,}/g;

export const isOnlyFrame = (line: string): boolean => /^[\s\u2500-\u259f]*$/.test(line);

interface NarrowedLine {
  text: string;
  /** Where each character of `text` is in the whole screen. */
  offsets: number[];
}

/** Drops repeated blank lines, and shortens padding and rules. A line that is still too wide is for the caller to wrap. */
export function narrowScreen(screen: string, width: number, cells: (line: string) => number): NarrowedLine[] {
  const lines = [...screen.matchAll(/(?<=^|\n)[^\n]*/g)].map(({ 0: line, index }) => {
    const text = line.trimEnd();
    return { text, offsets: Array.from({ length: text.length }, (_, at) => index + at) };
  });
  const isBlank = (line?: NarrowedLine) => /^[\s│┃]*$/.test(line?.text ?? "");
  const kept = lines.filter((line, index) => !isBlank(line) || !isBlank(lines[index - 1]));
  if (isBlank(kept.at(-1))) kept.pop();

  function shortened(line: NarrowedLine): NarrowedLine {
    const { text, offsets } = line;
    const excess = cells(text) - width;
    const [longest] = [...text.matchAll(STRETCHED)].sort((a, b) => b[0].length - a[0].length);
    if (excess <= 0 || !longest) return line;
    const cut = Math.min(excess, longest[0].length - 2);
    return shortened({
      text: text.slice(0, longest.index) + text.slice(longest.index + cut),
      offsets: offsets.toSpliced(longest.index, cut),
    });
  }
  return kept.map(shortened);
}

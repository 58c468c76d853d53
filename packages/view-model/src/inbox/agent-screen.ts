/** Prepares an agent's screen for a place that is narrower than its own terminal. */

/** Matches the padding and the rules that an agent stretches to its own width. */
const STRETCHED = /([ \u2500-\u259f])\1{3,}/g;

export const isOnlyFrame = (line: string): boolean => /^[\s\u2500-\u259f]*$/.test(line);

/** Drops repeated blank lines, and shortens padding and rules. A line that is still too wide is for the caller to wrap. */
export function narrowScreen(screen: string, width: number, cells: (line: string) => number): string[] {
  const lines = screen.split("\n").map((line) => line.trimEnd());
  const isBlank = (line = "") => /^[\s│┃]*$/.test(line);
  const kept = lines.filter((line, index) => !isBlank(line) || !isBlank(lines[index - 1]));
  if (isBlank(kept.at(-1))) kept.pop();

  function shortened(line: string): string {
    const excess = cells(line) - width;
    const [longest] = [...line.matchAll(STRETCHED)].sort((a, b) => b[0].length - a[0].length);
    if (excess <= 0 || !longest) return line;
    const cut = Math.min(excess, longest[0].length - 2);
    return shortened(line.slice(0, longest.index) + line.slice(longest.index + cut));
  }
  return kept.map(shortened);
}

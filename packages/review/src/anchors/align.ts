/**
 * Pairs the lines of a text with those of its next version. It starts from lines that cannot be mistaken, and
 * works outwards from them, so a line that repeats is placed by what surrounds it and never by its text alone.
 */

/** For each line of a text, the index of some other line. On a long text, a Map would be far slower. */
type Links = (number | undefined)[];

type Pair = readonly [before: number, after: number];
type Range = readonly [start: number, end: number];

/** How alike two lines must be to count as one line, edited. Less is enough where one took the other's very place. */
const MIN_LIKENESS = 0.7;
const MIN_LIKENESS_IN_PLACE = 0.58;
/** Past this many pairs of lines to compare, a passage has been rewritten. */
const MAX_COMPARISONS = 40_000;
const MAX_COMPARED_CHARS = 2000;

const REPEATED = -1;

const noLinks = (lines: readonly string[]): Links => lines.map(() => undefined);
const hasWords = (text: string | undefined) => text !== undefined && /[\p{L}\p{N}]/u.test(text);
const indentOf = (line = "") => line.length - line.trimStart().length;

/** Links each line to the one that it has become. */
export function alignLines(beforeLines: readonly string[], afterLines: readonly string[]): Links {
  if (beforeLines.length === afterLines.length && beforeLines.every((line, at) => line === afterLines[at])) {
    return beforeLines.map((_, at) => at);
  }
  const [before, after] = [beforeLines.map((line) => line.trim()), afterLines.map((line) => line.trim())];
  const alignment = noLinks(before);
  const gaps: [Range, Range][] = [];

  function divide(pairs: Pair[], [from, fromEnd]: Range, [to, toEnd]: Range): void {
    for (const [a, b] of [...pairs, [fromEnd, toEnd] as const]) {
      if (from < a && to < b)
        gaps.push([
          [from, a],
          [to, b],
        ]);
      if (a < fromEnd) alignment[a] = b;
      [from, to] = [a + 1, b + 1];
    }
  }

  const unique = uniquePairs(before, after);
  const hasCompany = ([a, b]: Pair) =>
    [-1, 1].some((step) => hasWords(before[a + step]) && before[a + step] === after[b + step]);
  const [headers, newHeaders] = [headersOf(beforeLines), headersOf(afterLines)];
  const isAtHome = ([a, b]: Pair) =>
    headers[a] === undefined || before[headers[a]] === after[newHeaders[b] ?? -1];
  // A line that turns up alone in another block, on the other side of its neighbours, only looks the same.
  const crossing = crossingPairs(unique);
  const sure = unique.filter((pair) => !crossing.has(pair) || hasCompany(pair) || isAtHome(pair));
  const inOrder = longestInOrder(sure);
  divide(inOrder, [0, before.length], [0, after.length]);

  // Where passages have changed places, order says nothing: each takes along the rest of its paragraph.
  const hasMoves = inOrder.length < sure.length;
  const origins = noLinks(after);
  for (const [a, b] of sure) [alignment[a], origins[b]] = [b, a];
  for (const step of hasMoves ? [1, -1] : []) {
    for (const [a, b] of sure) {
      for (let [x, y] = [a + step, b + step]; before[x] && before[x] === after[y]; x += step, y += step) {
        if ((alignment[x] ?? origins[y]) !== undefined) break;
        [alignment[x], origins[y]] = [y, x];
      }
    }
  }
  const rest = {
    before: before.map((text, index) => (alignment[index] === undefined ? text : undefined)),
    after: after.map((text, index) => (origins[index] === undefined ? text : undefined)),
    beforeLines,
    afterLines,
  };
  const steps = [editedPairs, pairsAtTheEnds, repeatedPairs, pairsInPlace];
  for (let gap = gaps.pop(); gap; gap = gaps.pop()) {
    for (const step of steps) {
      const pairs = step(rest, ...gap);
      if (pairs.length === 0) continue;
      divide(pairs, ...gap);
      break;
    }
  }
  return withoutStrays(alignment, headers, sure);
}

/** Trimmed lines, with those that are already paired left out. */
type Lines = readonly (string | undefined)[];
interface Rest {
  before: Lines;
  after: Lines;
  beforeLines: readonly string[];
  afterLines: readonly string[];
}

function placesOf(lines: Lines, [start, end]: Range): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (let index = start; index < end; index++) {
    const text = lines[index];
    if (text && !places.get(text)?.push(index)) places.set(text, [index]);
  }
  return places;
}

/** The lines that each text has exactly once. */
function uniquePairs(before: readonly string[], after: readonly string[]): Pair[] {
  const places = new Map<string, number>();
  before.forEach((text, a) => text && places.set(text, places.has(text) ? REPEATED : a));
  const partners = noLinks(before);
  after.forEach((text, b) => {
    const a = places.get(text) ?? REPEATED;
    if (a !== REPEATED) partners[a] = partners[a] === undefined ? b : REPEATED;
  });
  return partners.map((b = REPEATED, a): Pair => [a, b]).filter(([, b]) => b !== REPEATED);
}

function crossingPairs(pairs: Pair[]): Set<Pair> {
  const crossing = new Set<Pair>();
  for (const sign of [1, -1]) {
    let furthest = -Infinity;
    for (const pair of sign > 0 ? pairs : pairs.toReversed()) {
      if (pair[1] * sign < furthest) crossing.add(pair);
      furthest = Math.max(furthest, pair[1] * sign);
    }
  }
  return crossing;
}

/** The most pairs that keep their order on both sides. They come in the order of the first. */
function longestInOrder(pairs: Pair[]): Pair[] {
  interface Chain {
    last: Pair;
    rest: Chain | undefined;
  }
  const chains: Chain[] = [];
  for (const pair of pairs) {
    let [low, high] = [0, chains.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((chains[middle]?.last[1] ?? 0) < pair[1]) low = middle + 1;
      else high = middle;
    }
    chains[low] = { last: pair, rest: chains[low - 1] };
  }
  const longest: Pair[] = [];
  for (let chain = chains.at(-1); chain; chain = chain.rest) longest.push(chain.last);
  return longest.reverse();
}

function bigramsOf(text: string): number[] {
  const length = Math.min(text.length, MAX_COMPARED_CHARS) - 1;
  const bigrams = Array.from({ length }, (_, at) => text.charCodeAt(at) * 0x10000 + text.charCodeAt(at + 1));
  return bigrams.sort((a, b) => a - b);
}

/** The share of their pairs of characters that two lines have in common. */
function likeness(a: number[], b: number[]): number {
  let shared = 0;
  for (let [x, y] = [0, 0]; x < a.length && y < b.length;) {
    const difference = (a[x] ?? 0) - (b[y] ?? 0);
    if (difference === 0) shared++;
    if (difference <= 0) x++;
    if (difference >= 0) y++;
  }
  return shared && (2 * shared) / (a.length + b.length);
}

/** Lines whose text is on one side only, where each is the other's one best match. */
function editedPairs({ before, after }: Rest, from: Range, to: Range): Pair[] {
  const [old, fresh] = [placesOf(before, from), placesOf(after, to)];
  const onlyIn = (own: typeof old, other: typeof old) =>
    [...own]
      .filter(([text]) => !other.has(text))
      .flatMap(([text, places]) => places.map((at) => ({ at, text })));
  const [removed, added] = [onlyIn(old, fresh), onlyIn(fresh, old)];
  if (removed.length * added.length > MAX_COMPARISONS) return [];
  const addedBigrams = added.map(({ text }) => bigramsOf(text));
  const scores = removed.map(({ text }) => {
    const bigrams = bigramsOf(text);
    return addedBigrams.map((other) => likeness(bigrams, other));
  });
  const pairs = removed.flatMap(({ at }, row): Pair[] => {
    const own = scores[row] ?? [];
    const best = Math.max(...own);
    const column = own.indexOf(best);
    const match = added[column];
    if (!match || best < MIN_LIKENESS || own.lastIndexOf(best) !== column) return [];
    return scores.some((other, index) => index !== row && (other[column] ?? 0) >= best)
      ? []
      : [[at, match.at]];
  });
  return longestInOrder(pairs.sort((a, b) => a[0] - b[0]));
}

/** Equal lines that carry on from the paired line above, or lead up to the one below. */
function pairsAtTheEnds(rest: Rest, [from, fromEnd]: Range, [to, toEnd]: Range): Pair[] {
  const isEqual = (a: number, b: number) => rest.before[a] !== undefined && rest.before[a] === rest.after[b];
  const shortest = Math.min(fromEnd - from, toEnd - to);
  let [head, tail] = [0, 0];
  while (head < shortest && isEqual(from + head, to + head)) head++;
  while (tail < shortest && isEqual(fromEnd - 1 - tail, toEnd - 1 - tail)) tail++;
  if (head + tail > shortest) {
    // Lines were only added or only removed, and could have been at any of several places. Take the likeliest.
    const [lines, start] = fromEnd - from > toEnd - to ? [rest.beforeLines, from] : [rest.afterLines, to];
    const length = Math.abs(fromEnd - from - (toEnd - to));
    const cost = (kept: number) => cutCost(lines, start + kept) + cutCost(lines, start + kept + length);
    for (let kept = head - 1; kept >= shortest - tail; kept--) if (cost(kept) < cost(head)) head = kept;
    tail = shortest - head;
  }
  return [
    ...Array.from({ length: head }, (_, at): Pair => [from + at, to + at]),
    ...Array.from({ length: tail }, (_, at): Pair => [fromEnd - tail + at, toEnd - tail + at]),
  ];
}

/** How unlikely it is that an edit starts or ends just above this line. People cut at blank lines and outer levels. */
function cutCost(lines: readonly string[], index: number): number {
  const [above, below] = [lines[index - 1]?.trim(), lines[index]?.trim()];
  if (!above || !below) return 0;
  return 1 + indentOf(lines[index]) + (hasWords(below) ? 0 : 1);
}

/** A line that is there as often as it was pairs off in order. */
function repeatedPairs({ before, after }: Rest, from: Range, to: Range): Pair[] {
  const others = placesOf(after, to);
  const pairs = [...placesOf(before, from)].flatMap(([text, places]) => {
    const found = others.get(text);
    return hasWords(text) && found?.length === places.length
      ? places.map((at, n): Pair => [at, found[n] ?? 0])
      : [];
  });
  return longestInOrder(pairs.sort((a, b) => a[0] - b[0]));
}

/** As many lines went as came, so each is held against the one in its place. */
function pairsInPlace({ before, after }: Rest, [from, fromEnd]: Range, [to, toEnd]: Range): Pair[] {
  if (fromEnd - from !== toEnd - to) return [];
  return before.slice(from, fromEnd).flatMap((text, offset): Pair[] => {
    const other = after[to + offset];
    if (!text || !other) return [];
    const hasGrown = hasWords(text) && other.startsWith(text);
    const isAlike = hasGrown || likeness(bigramsOf(text), bigramsOf(other)) >= MIN_LIKENESS_IN_PLACE;
    return isAlike ? [[from + offset, to + offset]] : [];
  });
}

/** For each indented line, the line that it is indented under. */
function headersOf(lines: readonly string[]): Links {
  const headers = noLinks(lines);
  let previous: number | undefined;
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    while (previous !== undefined && indentOf(lines[previous]) >= indentOf(line))
      previous = headers[previous];
    headers[index] = previous;
    previous = index;
  }
  return headers;
}

/** A line that repeats belongs to its block. If nothing else of that is left, nor is the line. */
function withoutStrays(alignment: Links, headers: Links, sure: Pair[]): Links {
  const isSure = headers.map(() => false);
  const survives = headers.map(() => false);
  for (const [index] of sure) {
    isSure[index] = true;
    for (let at = headers[index]; at !== undefined && !survives[at]; at = headers[at]) survives[at] = true;
  }
  headers.forEach((header, index) => {
    if (header !== undefined && !isSure[index] && alignment[header] === undefined && !survives[header])
      alignment[index] = undefined;
  });
  return alignment;
}

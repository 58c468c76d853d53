/**
 * Pairs the lines of a text with those of its next version. It starts from lines that cannot be mistaken, and
 * works outwards from them, so a line that repeats is placed by what surrounds it and never by its text alone.
 */

/** For each line of a text, the index of the line that it is linked to. On a long text, a Map would be far slower. */
type LineLinks = (number | undefined)[];

type Pair = readonly [before: number, after: number];
type Range = readonly [start: number, end: number];

/** How alike two lines must be to count as one edited line. The bar is lower when both are at the same position. */
const MIN_SIMILARITY = 0.7;
const MIN_SIMILARITY_IN_PLACE = 0.58;
/** Past this many pairs of lines to compare, a passage has been rewritten. */
const MAX_COMPARISONS = 40_000;
const MAX_COMPARED_CHARS = 2000;

const REPEATED = -1;

const noLinks = (lines: readonly string[]): LineLinks => lines.map(() => undefined);
const hasWords = (text: string | undefined) => text !== undefined && /[\p{L}\p{N}]/u.test(text);
const indentOf = (line = "") => line.length - line.trimStart().length;

/** Returns, for each old line, the index of the new line that it has become. */
export function alignLines(beforeLines: readonly string[], afterLines: readonly string[]): LineLinks {
  if (beforeLines.length === afterLines.length && beforeLines.every((line, at) => line === afterLines[at])) {
    return beforeLines.map((_, at) => at);
  }
  const before = beforeLines.map((line) => line.trim());
  const after = afterLines.map((line) => line.trim());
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
      from = a + 1;
      to = b + 1;
    }
  }

  const unique = uniquePairs(before, after);
  const hasEqualNeighbour = ([a, b]: Pair) =>
    [-1, 1].some((step) => hasWords(before[a + step]) && before[a + step] === after[b + step]);
  const parents = parentLines(beforeLines);
  const newParents = parentLines(afterLines);
  const hasSameParent = ([a, b]: Pair) =>
    parents[a] === undefined || before[parents[a]] === after[newParents[b] ?? -1];
  // A line that reappears alone in another block, out of order with its neighbours, is a different line with the same
  // text.
  const crossing = crossingPairs(unique);
  const sure = unique.filter((pair) => !crossing.has(pair) || hasEqualNeighbour(pair) || hasSameParent(pair));
  const inOrder = longestInOrder(sure);
  divide(inOrder, [0, before.length], [0, after.length]);

  // When passages have swapped places, order does not help, so each paired line is extended to the rest of its
  // paragraph.
  const hasMoves = inOrder.length < sure.length;
  const origins = noLinks(after);
  for (const [a, b] of sure) {
    alignment[a] = b;
    origins[b] = a;
  }
  for (const step of hasMoves ? [1, -1] : []) {
    for (const [a, b] of sure) {
      for (let x = a + step, y = b + step; before[x] && before[x] === after[y]; x += step, y += step) {
        if ((alignment[x] ?? origins[y]) !== undefined) break;
        alignment[x] = y;
        origins[y] = x;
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
  return withoutOrphanedLines(alignment, parents, sure);
}

/** Trimmed lines, with those that are already paired left out. */
type Lines = readonly (string | undefined)[];
interface UnpairedLines {
  before: Lines;
  after: Lines;
  beforeLines: readonly string[];
  afterLines: readonly string[];
}

function indexesByText(lines: Lines, [start, end]: Range): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (let index = start; index < end; index++) {
    const text = lines[index];
    if (text && !places.get(text)?.push(index)) places.set(text, [index]);
  }
  return places;
}

/** Pairs the lines that occur exactly once in each text. */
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

/** Returns the longest run of pairs that is in order on both sides. `pairs` must be sorted by their old line. */
function longestInOrder(pairs: Pair[]): Pair[] {
  interface Chain {
    last: Pair;
    rest: Chain | undefined;
  }
  const chains: Chain[] = [];
  for (const pair of pairs) {
    let low = 0;
    let high = chains.length;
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

/** Returns the fraction of their character pairs that two lines have in common. */
function similarity(a: number[], b: number[]): number {
  let shared = 0;
  for (let x = 0, y = 0; x < a.length && y < b.length;) {
    const difference = (a[x] ?? 0) - (b[y] ?? 0);
    if (difference === 0) shared++;
    if (difference <= 0) x++;
    if (difference >= 0) y++;
  }
  return shared && (2 * shared) / (a.length + b.length);
}

/** Pairs a removed line with an added line when each is the other's single best match. */
function editedPairs({ before, after }: UnpairedLines, from: Range, to: Range): Pair[] {
  const old = indexesByText(before, from);
  const fresh = indexesByText(after, to);
  const onlyIn = (own: typeof old, other: typeof old) =>
    [...own]
      .filter(([text]) => !other.has(text))
      .flatMap(([text, places]) => places.map((at) => ({ at, text })));
  const removed = onlyIn(old, fresh);
  const added = onlyIn(fresh, old);
  if (removed.length * added.length > MAX_COMPARISONS) return [];
  const addedBigrams = added.map(({ text }) => bigramsOf(text));
  const scores = removed.map(({ text }) => {
    const bigrams = bigramsOf(text);
    return addedBigrams.map((other) => similarity(bigrams, other));
  });
  const pairs = removed.flatMap(({ at }, row): Pair[] => {
    const own = scores[row] ?? [];
    const best = Math.max(...own);
    const column = own.indexOf(best);
    const match = added[column];
    if (!match || best < MIN_SIMILARITY || own.lastIndexOf(best) !== column) return [];
    return scores.some((other, index) => index !== row && (other[column] ?? 0) >= best)
      ? []
      : [[at, match.at]];
  });
  return longestInOrder(pairs.sort((a, b) => a[0] - b[0]));
}

/** Pairs the equal lines at the start and at the end of a gap. */
function pairsAtTheEnds(rest: UnpairedLines, [from, fromEnd]: Range, [to, toEnd]: Range): Pair[] {
  const isEqual = (a: number, b: number) => rest.before[a] !== undefined && rest.before[a] === rest.after[b];
  const shortest = Math.min(fromEnd - from, toEnd - to);
  let head = 0;
  let tail = 0;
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

/**
 * Scores how unlikely it is that an edit starts or ends just above this line. Edits tend to stop at blank or unindented
 * lines.
 */
function cutCost(lines: readonly string[], index: number): number {
  const above = lines[index - 1]?.trim();
  const below = lines[index]?.trim();
  if (!above || !below) return 0;
  return 1 + indentOf(lines[index]) + (hasWords(below) ? 0 : 1);
}

/** Pairs a repeated line in order, when it occurs equally often on both sides. */
function repeatedPairs({ before, after }: UnpairedLines, from: Range, to: Range): Pair[] {
  const others = indexesByText(after, to);
  const pairs = [...indexesByText(before, from)].flatMap(([text, places]) => {
    const found = others.get(text);
    return hasWords(text) && found?.length === places.length
      ? places.map((at, n): Pair => [at, found[n] ?? 0])
      : [];
  });
  return longestInOrder(pairs.sort((a, b) => a[0] - b[0]));
}

/** When a gap has equally many lines on both sides, pairs each line with the similar one at the same position. */
function pairsInPlace({ before, after }: UnpairedLines, [from, fromEnd]: Range, [to, toEnd]: Range): Pair[] {
  if (fromEnd - from !== toEnd - to) return [];
  return before.slice(from, fromEnd).flatMap((text, offset): Pair[] => {
    const other = after[to + offset];
    if (!text || !other) return [];
    const hasGrown = hasWords(text) && other.startsWith(text);
    const isAlike = hasGrown || similarity(bigramsOf(text), bigramsOf(other)) >= MIN_SIMILARITY_IN_PLACE;
    return isAlike ? [[from + offset, to + offset]] : [];
  });
}

/** Returns, for each indented line, the index of the line that it is indented under. */
function parentLines(lines: readonly string[]): LineLinks {
  const parents = noLinks(lines);
  let previous: number | undefined;
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    while (previous !== undefined && indentOf(lines[previous]) >= indentOf(line))
      previous = parents[previous];
    parents[index] = previous;
    previous = index;
  }
  return parents;
}

/** Unpairs a repeated line, such as a closing brace, when the rest of its block has been removed. */
function withoutOrphanedLines(alignment: LineLinks, parents: LineLinks, sure: Pair[]): LineLinks {
  const isSure = parents.map(() => false);
  const survives = parents.map(() => false);
  for (const [index] of sure) {
    isSure[index] = true;
    for (let at = parents[index]; at !== undefined && !survives[at]; at = parents[at]) survives[at] = true;
  }
  parents.forEach((parent, index) => {
    if (parent !== undefined && !isSure[index] && alignment[parent] === undefined && !survives[parent])
      alignment[index] = undefined;
  });
  return alignment;
}

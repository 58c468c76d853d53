/** Carries Annotations from one text to the next. One that cannot be carried becomes an orphan; none is dropped. */
import type { Annotation, Location, Side } from "@cueloop/schema";
import { alignLines } from "./align.ts";
import { amended } from "../thread/amended.ts";
import { holdsQuote, resolveAnchor } from "./anchor.ts";
import { type Content, findPath, type Passage, passages } from "./content.ts";
import type { Texts } from "../thread/context.ts";
import type { PatchFile } from "../patch/patch.ts";
import { currentRevision, type ThreadRecord } from "../thread/record.ts";
import { linesAroundSpan } from "./suggestion.ts";
import { linesAt, readVersion, type TextIds, type Version } from "./version.ts";

/** Maps a line's number in one text to its number in the next. */
type LineMap = Map<number, number>;
type NumberedLine = readonly [line: number, text: string];

/** Where only hunks are known, a line must keep one of its neighbours, or stay about where it was. */
const NEARBY_LINES = 3;

const isNear = (a: number, b: number, reach: number) => Math.abs(a - b) <= reach;

/** An Annotation that did not move comes back as the same object. Replies are shown wherever their root is. */
export function followAnnotations(
  annotations: Annotation[],
  record: ThreadRecord,
  texts: Texts,
  from: TextIds,
  to: TextIds,
): Annotation[] {
  if (from.contentId === to.contentId) return annotations;
  const before = readVersion(record, from, texts);
  const after = readVersion(record, to, texts);
  const maps = new Map<string, LineMap>();
  const mapFor = ({ path: oldPath, side }: Location, path: string) => {
    const key = `${side}:${oldPath}`;
    const map = maps.get(key) ?? mapLines([before, oldPath], [after, path], side);
    maps.set(key, map);
    return map;
  };

  /**
   * Returns whether the old text already had these lines. If it did, a comment from other lines must not move onto
   * them.
   */
  function existedBefore(found: Location, quote: string): boolean {
    const origins = [...mapFor(found, found.path)].filter(([, line]) => line === found.line);
    const lines = linesAt(after, found) ?? [];
    return origins.some(([line]) => {
      const old = linesAt(before, { ...found, line, endLine: line + lines.length - 1 })?.join("\n");
      return old !== undefined && (old.includes(quote) || old === lines.join("\n"));
    });
  }

  function locate(annotation: Annotation): Location | undefined {
    const { location, anchor, orphan } = annotation;
    const path = location && pathInNextDiff(location.path, before.content, after.content);
    if (location && path && location.line === undefined) return { ...location, path };
    const carried =
      location && path && !orphan ? moveRange(location, path, mapFor(location, path)) : undefined;
    if (carried && !hasLostItsQuote(annotation, before, after, carried)) return carried;
    const found = findAgain(annotation, path, after);
    return found && !existedBefore(found, anchor.quote) ? found : undefined;
  }

  /** A comment on a whole file has no lines, so any change of that file counts. */
  function textAt(version: Version, location: Location | undefined): string | undefined {
    if (!location) return undefined;
    if (location.line !== undefined) return linesAt(version, location)?.join("\n");
    const files = version.content.kind === "diff" ? version.content.files : [];
    const binary = files.find((file) => file.binary && file.path === location.path);
    // A binary has no lines either, and is known by the id of its new side.
    if (binary) return /^index \w+\.\.(\w+)/m.exec(binary.text)?.[1] ?? "";
    return passages(version.content, { path: location.path })
      .flatMap(({ lines }) => lines)
      .join("\n");
  }

  return annotations.map((annotation) => {
    if (!isFollowed(annotation, before.content)) return annotation;
    const location = locate(annotation);
    const followed = moved(annotation, location);
    if (annotation.lineChanged || annotation.orphan) return followed;
    const isSame = location !== undefined && textAt(before, annotation.location) === textAt(after, location);
    return isSame ? followed : amended(followed, { lineChanged: true });
  });
}

/**
 * Finds the lines of Annotations that were written on another version of the text, when that version is not available.
 */
export function placeAgain(annotations: Annotation[], record: ThreadRecord, texts: Texts): Annotation[] {
  const version = readVersion(record, currentRevision(record), texts);
  return annotations.map((annotation) => {
    if (!isFollowed(annotation, version.content)) return annotation;
    const { location, anchor } = annotation;
    const path = location && findPath(version.content, location.path);
    const here = location && path ? { ...location, path } : undefined;
    const isInPlace = here && (here.line === undefined || holds(version, here, anchor.quote));
    return moved(annotation, isInPlace ? here : findAgain(annotation, path, version));
  });
}

function moved(annotation: Annotation, location: Location | undefined): Annotation {
  const { orphan, ...rest } = annotation;
  if (!location) return orphan ? annotation : amended(rest, { orphan: true });
  const keys = ["path", "side", "line", "endLine"] as const;
  return !orphan && keys.every((key) => location[key] === annotation.location?.[key])
    ? annotation
    : amended(rest, { location });
}

/**
 * Returns whether the Annotation is on the reviewed text. It can also be on the review as a whole, or on another file.
 */
function isFollowed({ location, orphan, replyTo, target }: Annotation, content: Content): boolean {
  if (replyTo !== undefined) return false;
  if (target?.kind === "file" && location?.line === undefined && !orphan)
    return content.kind === "diff" && findPath(content, target.path) !== undefined;
  return location !== undefined || orphan === true;
}

function holds(version: Version, location: Location, quote: string): boolean {
  const lines = linesAt(version, location)?.join("\n");
  return lines !== undefined && (quote.trim() === "" ? lines.trim() === "" : holdsQuote(lines, quote));
}

/** Moves a range to its new line numbers. Returns undefined when too few of its lines remain. */
function moveRange(
  { side, line = 0, endLine = line }: Location,
  path: string,
  map: LineMap,
): Location | undefined {
  const count = endLine - line + 1;
  // The range or the map is walked, whichever is shorter. Most ranges are one line, but an imported one can be of any
  // length.
  const lines =
    count < map.size ? Array.from({ length: count }, (_, index) => line + index) : [...map.keys()];
  const kept = lines.flatMap((from) => {
    const to = map.get(from);
    return to !== undefined && line <= from && from <= endLine ? [{ from, to }] : [];
  });
  const [first, ...others] = kept.sort((a, b) => a.from - b.from);
  const last = others.at(-1) ?? first;
  if (!first || !last || last.to < first.to) return undefined;
  if (kept.length * 2 < count && (first.from !== line || last.from !== endLine)) return undefined;
  return { path, side, line: first.to, ...(last.to > first.to && { endLine: last.to }) };
}

/** A line of prose is a whole paragraph, so it can remain after the few words that a comment quotes have gone. */
function hasLostItsQuote(annotation: Annotation, before: Version, after: Version, place: Location): boolean {
  // A prototype's element is its tag, whatever text it shows.
  if (annotation.anchor.selector !== undefined) return false;
  if (after.content.kind !== "document" || linesAroundSpan(annotation, before) === undefined) return false;
  const lines = linesAt(after, place) ?? [];
  return !resolveAnchor(annotation.anchor, { ...after.content, lines });
}

/**
 * Searches prose for the quote alone. Code repeats itself too much for that, so there the prefix and suffix must match
 * too.
 */
function findAgain(
  { anchor, location }: Annotation,
  path: string | undefined,
  version: Version,
): Location | undefined {
  if (version.content.kind === "document") return resolveAnchor(anchor, version.content);
  const { quote, prefix, suffix } = anchor;
  if (!location || !path || quote.trim() === "") return undefined;
  const { side } = location;
  const whole = version.wholeFile(path, side);
  const searched: Passage[] = whole
    ? [{ path, side, firstLine: 1, lines: whole }]
    : passages(version.content, { path, side });
  const found = searched.flatMap(({ firstLine, lines }) => {
    const [above = "", ...parts] = lines.join("\n").split(prefix + quote + suffix);
    const breaks = (text: string) => text.split("\n").length - 1;
    let line = firstLine + breaks(above + prefix);
    return parts.map((part) => {
      const start = line;
      line += breaks(quote + suffix + part + prefix);
      return { path, side, line: start, ...(quote.includes("\n") && { endLine: start + breaks(quote) }) };
    });
  });
  const isUnmistakable = found.length === 1 && /\w/.test(prefix + suffix);
  return isUnmistakable ? found[0] : found.find(({ line }) => line === location.line);
}

/** Returns the path that a file of one diff has in the next diff, even if it was renamed in between. */
function pathInNextDiff(path: string, before: Content, after: Content): string | undefined {
  const named = findPath(after, path);
  if (named !== undefined || before.kind !== "diff" || after.kind !== "diff") return named;
  const file = before.files.find((each) => each.path === path);
  if (!file) return undefined;
  const known = new Set(before.files.map((each) => each.path));
  const linesOf = ({ hunks }: PatchFile) =>
    hunks.flatMap(({ lines }) => lines).filter((line) => /\w/.test(line));
  const own = new Set(linesOf(file));
  const [only, another] = after.files.filter((other) => {
    if (known.has(other.path)) return false;
    if (file.oldPath !== undefined) return file.oldPath === (other.oldPath ?? other.path);
    if (file.status !== "added" || other.status !== "added") return false;
    const lines = new Set(linesOf(other));
    return [...lines].filter((line) => own.has(line)).length * 2 > Math.max(own.size, lines.size);
  });
  return another ? undefined : only?.path;
}

/** Compares both files whole if both are known, else only the lines that each diff shows. */
function mapLines(from: [Version, string], to: [Version, string], side: Side): LineMap {
  const whole = ([version, path]: typeof from) =>
    version.wholeFile(path, side)?.map((text, index): NumberedLine => [index + 1, text]);
  const shown = ([{ content }, path]: typeof from) =>
    passages(content, { path, side }).flatMap(({ firstLine, lines }) =>
      lines.map((text, index): NumberedLine => [firstLine + index, text]),
    );
  const wholeBefore = whole(from);
  const wholeAfter = whole(to);
  const [before, after] = wholeBefore && wholeAfter ? [wholeBefore, wholeAfter] : [shown(from), shown(to)];
  const textsOf = (lines: NumberedLine[]) => lines.map(([, text]) => text);
  const partners = alignLines(textsOf(before), textsOf(after)).map((at) =>
    at === undefined ? at : after[at],
  );
  const isWhole = before === wholeBefore || to[0].content.kind === "document";

  function hasUnchangedNeighbour(index: number, line: number, now: number): boolean {
    const first = Math.max(0, index - NEARBY_LINES);
    return before.slice(first, index + NEARBY_LINES + 1).some(([other, text], offset) => {
      const partner = partners[first + offset];
      if (other === line || partner?.[1] !== text || !/\w/.test(text)) return false;
      return isNear(line, other, NEARBY_LINES) && isNear(now, partner[0], NEARBY_LINES * 2);
    });
  }

  const map: LineMap = new Map();
  before.forEach(([line], index) => {
    const now = partners[index]?.[0];
    if (
      now !== undefined &&
      (isWhole || isNear(line, now, NEARBY_LINES) || hasUnchangedNeighbour(index, line, now))
    )
      map.set(line, now);
  });
  return map;
}

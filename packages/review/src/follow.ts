/** Carries Annotations from one text to the next. One that cannot be carried becomes an orphan; none is dropped. */
import type { Annotation, FileContents, Location } from "@cueloop/schema";
import { diffArrays } from "diff";
import { resolveAnchor } from "./anchor.ts";
import { type Content, findPath, passages, readContent, splitLines } from "./content.ts";
import type { Texts } from "./context.ts";
import { MAX_EDITED_LINES } from "./patch.ts";
import { filesOf, type Revision, type ThreadRecord } from "./record.ts";

interface Version {
  content: Content;
  /** Whole files, where they were captured. */
  files(): FileContents[];
}

type TextIds = Pick<Revision, "contentId" | "filesId">;
type NumberedLine = readonly [line: number, text: string];
type LineMap = Map<number, number>;

/** An Annotation that did not move comes back as the same object. Replies are shown wherever their root is. */
export function followAnnotations(
  annotations: Annotation[],
  record: ThreadRecord,
  texts: Texts,
  ...revisions: [from: TextIds, to: TextIds]
): Annotation[] {
  const [before, after] = [
    readVersion(record, revisions[0], texts),
    readVersion(record, revisions[1], texts),
  ];
  const maps = new Map<string, LineMap>();
  const mapFor = (from: Location, path: string) => {
    const key = `${from.side}:${from.path}`;
    const map = maps.get(key) ?? mapLines(...comparable(from, before, { ...from, path }, after));
    maps.set(key, map);
    return map;
  };

  function locate({ location, anchor, orphan }: Annotation): Location | undefined {
    const path = location && findPath(after.content, location.path);
    if (location && path && location.line === undefined) return { ...location, path };
    if (location?.line !== undefined && path && !orphan) {
      const map = mapFor(location, path);
      const [line, endLine] = [map.get(location.line), map.get(location.endLine ?? location.line)];
      if (line && endLine) return { path, side: location.side, line, ...(endLine > line && { endLine }) };
    }
    // Code repeats itself too much for a quote alone to say which line is meant.
    return after.content.kind === "document" ? resolveAnchor(anchor, after.content) : undefined;
  }

  return annotations.map((annotation) => {
    if (!isFollowed(annotation, before.content)) return annotation;
    const { orphan: _, ...rest } = annotation;
    const location = locate(annotation);
    const moved: Annotation = location ? { ...rest, location } : { ...rest, orphan: true };
    const isSame =
      moved.orphan === annotation.orphan &&
      JSON.stringify(moved.location) === JSON.stringify(annotation.location);
    return isSame ? annotation : moved;
  });
}

function readVersion(record: ThreadRecord, ids: TextIds, texts: Texts): Version {
  let files: FileContents[] | undefined;
  return {
    content: readContent(record, ids.contentId, texts),
    files: () => (files ??= filesOf(ids, texts) ?? []),
  };
}

/** Whether it is on the Artifact at all: a comment can also be on the review as a whole, or on another file. */
function isFollowed({ location, orphan, replyTo, target }: Annotation, content: Content): boolean {
  if (replyTo !== undefined) return false;
  if (target?.kind === "file") return content.kind === "diff" && findPath(content, target.path) !== undefined;
  return location !== undefined || orphan === true;
}

/** Both texts whole if both are known, else only the lines that each diff shows. */
function comparable(
  from: Location,
  before: Version,
  to: Location,
  after: Version,
): [NumberedLine[], NumberedLine[]] {
  const [wholeBefore, wholeAfter] = [wholeFile(before, from), wholeFile(after, to)];
  return wholeBefore && wholeAfter
    ? [wholeBefore, wholeAfter]
    : [shownLines(before, from), shownLines(after, to)];
}

function wholeFile(version: Version, { path, side }: Location): NumberedLine[] | undefined {
  const file = version.files().find((candidate) => candidate.path === path);
  return (
    file &&
    splitLines(side === "new" ? file.newContents : file.oldContents).map((text, index) => [index + 1, text])
  );
}

function shownLines({ content }: Version, { path, side }: Location): NumberedLine[] {
  return passages(content, { path, side }).flatMap(({ firstLine, lines }) =>
    lines.map((text, index) => [firstLine + index, text] as const),
  );
}

function mapLines(before: NumberedLine[], after: NumberedLine[]): LineMap {
  const texts = (lines: NumberedLine[]) => lines.map(([, text]) => text);
  const map: LineMap = new Map();
  let [from, to] = [0, 0];
  for (const { added, removed, count } of diffArrays(texts(before), texts(after), {
    maxEditLength: MAX_EDITED_LINES,
  }) ?? []) {
    for (let offset = 0; !added && !removed && offset < count; offset++) {
      const [a, b] = [before[from + offset], after[to + offset]];
      if (a && b) map.set(a[0], b[0]);
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
  return map;
}

/** Gives a new Annotation both a location, which is its line numbers, and an Anchor, which quotes those lines. */
import type { Anchor, Annotation, Location, NewAnnotation } from "@cueloop/schema";
import { anchorAt, resolveAnchor, shortened } from "./anchor.ts";
import { type Content, findPath, lastLine, type Passage, passages } from "./content.ts";
import { refuse } from "../thread/refuse.ts";
import { suggestionIn } from "./suggestion.ts";
import type { Version } from "./version.ts";

export type AnnotationPosition = Pick<Annotation, "anchor" | "location" | "orphan">;

const NO_ANCHOR: Anchor = { quote: "", prefix: "", suffix: "" };
const MAX_LISTED = 8;

/**
 * Throws when the location is not in the content. A quote that is not found makes the Annotation an orphan. A line
 * outside the diff's hunks is accepted only with a quote or a `file` target, because a bare number there is usually a
 * mistake.
 */
export function placeAnnotation(annotation: NewAnnotation, version: Version): AnnotationPosition {
  const { content } = version;
  const { anchor = NO_ANCHOR, location, target, kind } = annotation;
  if (target?.kind === "file" && /^\/|(?:^|\/)\.\.(?:\/|$)/.test(target.path)) {
    refuse(
      `${target.path} is not a path inside the repository.`,
      "Give it from the root of the repository, without `..`.",
    );
  }
  if (location) {
    const path = findPath(content, location.path) ?? refuseFile(location.path, content);
    const { side, line, endLine } = location;
    if (line !== undefined) {
      const from = passages(content, { path, side });
      const inWholeFile = () => {
        const lines = anchor.quote || target?.kind === "file" ? version.wholeFile(path, side) : undefined;
        return lines && anchorAt([{ path, side, firstLine: 1, lines }], line, endLine ?? line);
      };
      const quoted =
        anchorAt(from, line, endLine ?? line) ?? inWholeFile() ?? refuseLines(location, from, content);
      // A suggestion replaces what is quoted, so it needs the whole line.
      const kept = suggestionIn(annotation.body) === undefined ? shortened(quoted) : quoted;
      return { location: { ...location, path }, anchor: anchor.quote ? anchor : { ...anchor, ...kept } };
    }
    return { anchor, location: resolveAnchor(anchor, content, { path, side }) ?? { path, side } };
  }

  const notedPath = kind === "note" && content.kind === "diff" ? findPath(content, anchor.quote) : undefined;
  if (notedPath) return { anchor, location: { path: notedPath, side: "new" } };

  if (target?.kind === "file") {
    const file = { path: target.path, side: target.rev === "head" ? "old" : "new" } as const;
    if (content.kind !== "diff") return { anchor, location: file };
    const lines = version.wholeFile(file.path, file.side);
    const found = lines
      ? resolveAnchor(anchor, { kind: "document", path: file.path, lines })
      : resolveAnchor(anchor, content, file);
    return { anchor, location: { ...found, ...file } };
  }

  const found = resolveAnchor(anchor, content);
  if (found) return { anchor, location: found };
  return anchor.quote && !anchor.selector && kind !== "note" ? { anchor, orphan: true } : { anchor };
}

function listed(items: string[]): string {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : "";
  return items.slice(0, MAX_LISTED).join(", ") + more;
}

function refuseFile(path: string, content: Content): never {
  const paths = content.kind === "diff" ? content.files.map((file) => file.path) : [content.path];
  refuse(
    `${path} is not in this diff.`,
    `Use a path from the root of the repository. The diff has ${listed(paths)}.`,
  );
}

function refuseLines({ path, side, line, endLine }: Location, from: Passage[], content: Content): never {
  const lines = endLine === undefined || endLine === line ? `Line ${line}` : `The range ${line}-${endLine}`;
  const ranges = from.map((passage) => [...new Set([passage.firstLine, lastLine(passage)])].join("-"));
  const where = content.kind === "diff" ? `the diff of ${path} (${side} side)` : content.path;
  refuse(
    `${lines} is outside ${where}.`,
    ranges.length > 0
      ? `Choose from lines ${listed(ranges)}.`
      : `It has no lines on the ${side} side. Use the other side, or leave the line out to comment on the file.`,
  );
}

/** Puts findings at their lines, and carries them from one text to the next in the way that comments are carried. */
import type { Annotation } from "@cueloop/schema";
import type { Finding, ReportedFinding } from "@cueloop/schema/internal";
import { anchorAt, shortened } from "../anchors/anchor.ts";
import { type Content, findPath, passages } from "../anchors/content.ts";
import { followAnnotations } from "../anchors/follow.ts";
import type { TextIds } from "../anchors/version.ts";
import type { Texts } from "../thread/context.ts";
import { currentRevision, type ThreadRecord } from "../thread/record.ts";

type Place = Pick<Finding, "path" | "line" | "endLine" | "side" | "location" | "anchor">;

const NO_ANCHOR = { quote: "", prefix: "", suffix: "" };
/** A finding is stored in its Thread's record, so one on a longer range is kept at the range's first line. */
const MAX_QUOTE_CHARS = 4000;

/** A critic may write a path as git's headers do, or from the root of the disk. */
function pathIn(content: Content, given: string, repoRoot: string): string | undefined {
  const relative = given.startsWith(`${repoRoot}/`) ? given.slice(repoRoot.length + 1) : given;
  return findPath(content, relative) ?? findPath(content, relative.replace(/^[.ab]\//, ""));
}

/** A finding on a line outside the diff is kept at its file, and one on a file outside the diff at the whole review. */
export function placeFinding(
  reported: Omit<ReportedFinding, "severity" | "body">,
  content: Content,
  repoRoot: string,
): Place {
  const path = pathIn(content, reported.path, repoRoot);
  const line = reported.line && reported.line > 0 ? reported.line : null;
  const hasOnlyOldSide = path !== undefined && passages(content, { path })[0]?.side === "old";
  const side = hasOnlyOldSide ? "old" : content.kind === "document" ? "new" : (reported.side ?? "new");
  if (path === undefined) return { path: reported.path, line, side, anchor: NO_ANCHOR };

  const atFile = { path, line, side, anchor: NO_ANCHOR, location: { path, side } };
  if (line === null) return atFile;
  const shown = passages(content, { path, side });
  const endLine = reported.endLine ?? line;
  const range = endLine > line ? anchorAt(shown, line, endLine) : undefined;
  if (range && range.quote.length <= MAX_QUOTE_CHARS)
    return { ...atFile, endLine, anchor: range, location: { path, side, line, endLine } };
  const anchor = anchorAt(shown, line, line);
  return anchor ? { ...atFile, anchor: shortened(anchor), location: { path, side, line } } : atFile;
}

/** Returns a finding in the shape that the code for placing comments takes. */
function findingAsAnnotation(finding: Finding): Annotation {
  const { id, anchor, body, createdAt, location, orphan, lineChanged } = finding;
  return { id, kind: "finding", anchor, body, createdAt, location, orphan, lineChanged };
}

export function followFindings(
  findings: Finding[],
  record: ThreadRecord,
  texts: Texts,
  from: TextIds,
  to: TextIds,
): Finding[] {
  const before = findings.map(findingAsAnnotation);
  const after = followAnnotations(before, record, texts, from, to);
  return findings.map((finding, index) => {
    const followed = after[index];
    if (!followed?.location || followed === before[index]) return finding;
    const { location, orphan, lineChanged } = followed;
    const { path, line = finding.line, endLine } = location;
    return { ...finding, path, line, endLine, location, orphan, lineChanged };
  });
}

/** Returns the findings as they lie in the text that is about to replace the current one. */
export function carryFindings(
  record: ThreadRecord,
  to: TextIds,
  texts: Texts,
): Pick<ThreadRecord, "findings"> {
  const { findings } = record;
  return findings ? { findings: followFindings(findings, record, texts, currentRevision(record), to) } : {};
}

/** A patch as files. One that git wrote is only cut into sections at first, and each is parsed when it is shown. */
import { hunkLines, parsePatch, type PatchFile } from "@cueloop/review";
import {
  describeOmission,
  type PatchSection,
  patchSections as lazySections,
  splitLines,
} from "@cueloop/review/internal";
import { once } from "../once.ts";
import { type FileBody, type Line, type ReviewFile, withWholeText, type ReviewContent } from "./content.ts";

const MAX_UNFOLDED_LINES = 3000;
const GENERATED_PATH =
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|Package\.resolved|[^/]+\.lock)$|\.min\.(?:js|css)$|\.(?:js|css)\.map$|\.pb\.go$|_pb2\.py$|(?:^|\/)node_modules\//;
const GENERATED_MARK = /^\W+(?:@generated\b|Code generated .* DO NOT EDIT)/;
const MARKED_WITHIN_LINES = 5;

export type { PatchSection };

/** `trusted` says that the patch was checked when it was opened, so no damage can hide in a later section. */
export function patchSections(patch: string, trusted: boolean): PatchSection[] {
  if (!trusted) return parsePatch(patch).map((file) => ({ ...file, parsed: () => file }));
  try {
    return lazySections(patch);
  } catch {
    // A hunk does not match its header. With no sections, the whole text is shown as a document.
    return [];
  }
}

export function noChange(path: string): PatchFile {
  return { path, status: "modified", binary: false, submodule: false, hunks: [], text: "" };
}

/** Gives all of a patch that git wrote, with no earlier round to compare it with. */
export function patchContent(patch: string): ReviewContent {
  const files = patchSections(patch, true).map(patchFile);
  return { scope: { type: "whole" }, isDiff: true, isMarkdown: false, files, headings: [] };
}

export function patchFile(section: PatchSection): ReviewFile {
  return {
    path: section.path,
    mayMatch: (pattern) => pattern.test(section.text),
    body: once(() => patchBody(section.parsed())),
    patch: () => section.parsed(),
  };
}

/** Returns the file with every line of its new side, or with only its hunks when `whole` is not known. */
export function wholeFile(section: PatchSection, whole: { newContents: string } | undefined): ReviewFile {
  const file = patchFile(section);
  return whole ? withWholeText(file, linesOfText(whole.newContents)) : file;
}

export const linesOfText = (text: string) => (text === "" ? [] : splitLines(text));

export function patchBody(file: PatchFile): FileBody {
  const lines = file.hunks.flatMap((hunk) => {
    let at = hunk.newStart;
    return hunkLines(hunk).map(({ kind, text, oldLine, newLine, unterminated }): Line => ({
      kind,
      text,
      oldLine,
      newLine,
      unterminated,
      baseLine: oldLine,
      at: kind === "removed" ? at : at++,
    }));
  });
  const endings = changesEndingsAlone(file) ? ["line endings changed"] : [];
  return {
    facts: [...fileFacts(file), ...endings],
    lines,
    foldedAs: foldReason(file.path, lines),
    whole:
      file.status === "added" ||
      file.status === "deleted" ||
      file.binary ||
      file.submodule ||
      file.omitted !== undefined,
  };
}

/** A change of line endings is named, since it would otherwise show as lines replaced by identical ones. */
function changesEndingsAlone({ hunks }: PatchFile): boolean {
  const endsWithReturn = (sign: string) =>
    hunks
      .flatMap(({ lines }) => lines.filter((line) => line[0] === sign).slice(0, 1))
      .map((line) => line.endsWith("\r"));
  const [removed] = endsWithReturn("-");
  const [added] = endsWithReturn("+");
  return removed !== undefined && added !== undefined && removed !== added;
}

export function foldReason(path: string, lines: Line[]): string | undefined {
  // A mark that this very change adds to a file written by hand must not hide the change.
  const isNew = lines.every(({ kind }) => kind === "added");
  const isMarked = lines
    .slice(0, MARKED_WITHIN_LINES)
    .some(
      ({ kind, at, text }) =>
        at <= MARKED_WITHIN_LINES && (isNew || kind === "context") && GENERATED_MARK.test(text.slice(0, 200)),
    );
  if (isMarked || GENERATED_PATH.test(path)) return "generated";
  return lines.filter(({ kind }) => kind !== "context").length > MAX_UNFOLDED_LINES ? "large" : undefined;
}

const MODE_NAMES: Record<string, string> = {
  "100644": "plain file",
  "100755": "executable",
  "120000": "symbolic link",
};

export function fileFacts({
  status,
  oldPath,
  binary,
  submodule,
  omitted,
  oldMode,
  newMode,
}: PatchFile): string[] {
  const named = (mode: string) => MODE_NAMES[mode] ?? mode;
  const onlyMode = oldMode ?? newMode ?? "100644";
  return [
    status === "added" && "new",
    status === "deleted" && "deleted",
    oldPath !== undefined && `${status} from ${oldPath}`,
    binary && "binary",
    submodule && "submodule",
    omitted && `not shown: ${describeOmission(omitted)}`,
    oldMode && newMode
      ? `mode ${oldMode} → ${newMode} (now ${named(newMode)})`
      : !submodule && onlyMode !== "100644" && named(onlyMode),
  ].filter((fact) => typeof fact === "string");
}

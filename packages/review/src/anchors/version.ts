/** Reads one revision's texts, each only when it is first needed. */
import { CueloopError, type FileContents, type Location, type Side } from "@cueloop/schema";
import { type Content, holdsLine, passages, readContent, splitLines } from "./content.ts";
import type { Texts } from "../thread/context.ts";
import { currentRevision, filesOf, type Revision, type ThreadRecord } from "../thread/record.ts";

export type TextIds = Pick<Revision, "contentId" | "filesId">;

export interface Version {
  readonly content: Content;
  /** Returns the lines of one side of a file, or undefined when the whole file was not captured. */
  wholeFile(path: string, side: Side): string[] | undefined;
}

export function readVersion(
  record: Pick<ThreadRecord, "type" | "meta">,
  ids: TextIds,
  texts: Texts,
): Version {
  let content: Content | undefined;
  let files: Map<string, FileContents> | undefined;
  return {
    get content() {
      return (content ??= readContent(record, ids.contentId, texts));
    },
    wholeFile(path, side) {
      const file = (files ??= new Map(filesOf(ids, texts)?.map((each) => [each.path, each]))).get(path);
      const text = side === "new" ? file?.newContents : file?.oldContents;
      return text === undefined ? undefined : text === "" ? [] : splitLines(text);
    },
  };
}

/** Returns the text of these lines, or undefined when some of them are not known. */
export function linesAt(
  version: Version,
  { path, side, line, endLine = line }: Location,
): string[] | undefined {
  if (line === undefined || endLine === undefined) return undefined;
  const shown = passages(version.content, { path, side }).find(
    (passage) => holdsLine(passage, line) && holdsLine(passage, endLine),
  );
  const { firstLine, lines } = shown ?? { firstLine: 1, lines: version.wholeFile(path, side) ?? [] };
  const found = lines.slice(line - firstLine, endLine - firstLine + 1);
  return found.length === endLine - line + 1 ? found : undefined;
}

interface TextRequest {
  revision?: number;
  workingCopy?: boolean;
  path?: string;
}

/** Returns the text of a revision or of the working copy, or one file of either. */
export function revisionText(
  record: ThreadRecord,
  { revision, workingCopy, path }: TextRequest,
  texts: Texts,
): { contentId: string; content: string; file?: FileContents } {
  const current = currentRevision(record);
  const wanted = revision ?? current.revision;
  const submitted =
    wanted === current.revision ? current : record.revisions.find((r) => r.revision === wanted);
  if (!submitted) {
    throw new CueloopError("not_found", `This review has no revision ${revision}.`, {
      hint: `Its revisions are 1 to ${current.revision}.`,
    });
  }
  if (workingCopy && submitted !== current) {
    throw new CueloopError("invalid_params", "Only the current revision has a working copy.", {
      hint: "Ask for the revision, or for the working copy.",
    });
  }
  const ids: TextIds =
    workingCopy && record.workingCopyId !== undefined ? { contentId: record.workingCopyId } : submitted;
  const { contentId } = ids;
  if (path === undefined) return { contentId, content: texts.get(contentId) };
  const parts = record.type === "diff" ? texts.patch(contentId).filter((file) => file.path === path) : [];
  const file = filesOf(ids, texts)?.find((each) => each.path === path);
  return { contentId, content: parts.map(({ text }) => text).join(""), file };
}

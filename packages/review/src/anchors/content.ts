/** Models a revision's text as the passages that can be commented on, in the same way for a diff and for a document. */
import type { ArtifactMeta, ArtifactType, Side } from "@cueloop/schema";
import type { Texts } from "../thread/context.ts";
import { hunkLines, type PatchFile } from "../patch/patch.ts";

export type Content =
  | { kind: "diff"; files: PatchFile[] }
  | { kind: "document"; path: string; lines: string[] };

/** Consecutive lines of one side of a file: a hunk's half, or a whole document. */
export interface Passage {
  path: string;
  side: Side;
  firstLine: number;
  lines: string[];
}

const FALLBACK_PATHS = {
  plan: "plan.md",
  reply: "reply.md",
  prototype: "prototype.html",
  diff: "changes.patch",
};

export const isMarkdown = (type: ArtifactType): boolean => type === "plan" || type === "reply";

export function documentPath(type: ArtifactType, meta: ArtifactMeta): string {
  return (type === "diff" ? undefined : (meta.prototypePath ?? meta.planPath)) ?? FALLBACK_PATHS[type];
}

export function splitLines(text: string): string[] {
  return text
    .replace(/^\ufeff/, "")
    .replace(/\r?\n$/, "")
    .split(/\r?\n/);
}

/** A diff that does not parse is read as a document, so that it can still be reviewed. */
export function readContent(
  { type, meta }: { type: ArtifactType; meta: ArtifactMeta },
  contentId: string,
  texts: Texts,
): Content {
  const files = type === "diff" ? texts.patch(contentId) : [];
  if (files.length > 0) return { kind: "diff", files };
  return {
    kind: "document",
    path: documentPath(type, meta),
    lines: texts.lines?.(contentId) ?? splitLines(texts.get(contentId)),
  };
}

/** Returns the file's present path, given that path or its path before a rename. */
export function findPath(content: Content, path: string): string | undefined {
  if (content.kind === "document") return content.path;
  const { files } = content;
  // macOS can write an accented letter as two code points, where a patch has one.
  const composed = path.normalize();
  const found =
    files.find((file) => file.path === path) ??
    files.find((file) => file.oldPath === path) ??
    files.find((file) => file.path.normalize() === composed);
  return found?.path;
}

/** The new side of every file comes before any old side. A document has only a new side. */
export function passages(content: Content, only: { path?: string; side?: Side } = {}): Passage[] {
  const sides = only.side ? [only.side] : (["new", "old"] as const);
  if (content.kind === "document") {
    return only.side === "old"
      ? []
      : [{ path: content.path, side: "new", firstLine: 1, lines: content.lines }];
  }
  const files = content.files.filter(({ path }) => path === (only.path ?? path));
  return sides.flatMap((side) =>
    files.flatMap(({ path, hunks }) =>
      hunks.flatMap((hunk) => {
        const otherSide = side === "new" ? "removed" : "added";
        const lines = hunkLines(hunk).flatMap(({ kind, text }) => (kind === otherSide ? [] : text));
        const firstLine = side === "new" ? hunk.newStart : hunk.oldStart;
        return lines.length > 0 ? { path, side, firstLine, lines } : [];
      }),
    ),
  );
}

export function lastLine({ firstLine, lines }: Passage): number {
  return firstLine + lines.length - 1;
}

export function holdsLine(passage: Passage, line: number): boolean {
  return passage.firstLine <= line && line <= lastLine(passage);
}

/** The part of the feedback document that carries the reviewer's working copy. */
import { printable, printableLine, type Rejection } from "@cueloop/schema";
import { formatLocation } from "./comments.ts";
import { documentPath } from "./content.ts";
import type { Texts } from "./context.ts";
import { formatHunks, formatNames, hunksBetween, type PatchFile, rewritingHunk } from "./patch.ts";
import { currentRevision, type ThreadRecord } from "./record.ts";
import { changesOf } from "./rejections.ts";
import { fenced } from "./suggestion.ts";

/** A longer patch would crowd the comments out of an agent's context. It is told where to get it. */
const MAX_PATCH_CHARS = 64 * 1024;

const HEADINGS = { plan: "Plan edits", reply: "Reply edits", prototype: "Prototype edits" };

export function renderEdits(record: ThreadRecord, texts: Texts): string[] {
  const { type, workingCopyId } = record;
  if (workingCopyId === undefined) return [];
  const { contentId } = currentRevision(record);
  const working = texts.get(workingCopyId);
  if (type === "diff") return renderCuration(record, working, texts);

  const submitted = texts.get(contentId);
  const path = relativePath(record);
  const hunks = hunksBetween(submitted, working) ?? [rewritingHunk(submitted, working)];
  return [
    `## ${HEADINGS[type]}`,
    `The reviewer edited the ${type}. Apply this diff first. Line numbers further down are those before it.`,
    ...renderPatch(formatNames(`a/${path}`, `b/${path}`) + formatHunks(hunks), record, `the edited ${type}`),
  ];
}

function relativePath({ type, meta, workspace: { repoRoot } }: ThreadRecord): string {
  const path = documentPath(type, meta);
  return path.startsWith(`${repoRoot}/`)
    ? path.slice(repoRoot.length + 1)
    : path.replace(/^\/(?:.*\/)?/s, "");
}

function renderCuration(record: ThreadRecord, left: string, texts: Texts): string[] {
  const heading = "## Curated changes";
  if (left === "") return [heading, "The reviewer rejected every change in this diff. Undo all of them."];
  const rejected = describeRejections(record, texts);
  return [
    heading,
    rejected.length > 0
      ? `The reviewer rejected these changes. Undo them first:\n\n${rejected.join("\n")}`
      : "",
    "This is the whole change that the reviewer wants, in place of yours. It applies to the files as they were before your change.",
    ...renderPatch(left, record, "that patch"),
  ];
}

/** A list item for each rejected change. */
export function describeRejections(record: ThreadRecord, texts: Texts): string[] {
  const { contentId } = currentRevision(record);
  return (record.curation?.inPatch ?? []).flatMap((rejection) => describe(rejection, texts.patch(contentId)));
}

function describe({ path, hunkIndex, changeIndex }: Rejection, files: PatchFile[]): string[] {
  const hunk = files.find((file) => file.path === path)?.hunks[hunkIndex];
  if (!hunk) return [`- the whole change to ${printableLine(path)}`];
  return changesOf(hunk)
    .filter((_, index) => index === (changeIndex ?? index))
    .map(({ oldStart, oldLines, newStart, newLines }) => {
      const [side, line, count] =
        newLines > 0 ? (["new", newStart, newLines] as const) : (["old", oldStart, oldLines] as const);
      const place = printableLine(formatLocation({ path, side, line, endLine: line + count - 1 }));
      return side === "new" ? `- ${place} (new side)` : `- the removal of ${place} (old side)`;
    });
}

function renderPatch(patch: string, { id }: ThreadRecord, what: string): string[] {
  const command = `    cueloop session content ${id} --working-copy`;
  if (patch.length > MAX_PATCH_CHARS) return [`It is too long to show here. This prints ${what}:`, command];
  if (printable(patch) === patch) return [fenced("diff", patch)];
  return [
    fenced("diff", patch),
    `It holds bytes that cannot be shown here. This prints ${what} exactly:`,
    command,
  ];
}

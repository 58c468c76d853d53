/**
 * What changed between two rounds of a diff, from the two patches alone. Both change the same base, so a line that
 * neither shows is the same in both, and each file can be rebuilt with blanks in the place of those lines.
 */
import { hunkLines, type PatchFile } from "@cueloop/review";
import { compare } from "@cueloop/review/internal";
import { once } from "../once.ts";
import { collapseFarLines, type FileBody, isChange, type Line, type ReviewFile } from "./content.ts";
import { fileFacts, foldReason, noChange, patchBody, type PatchSection } from "./patch-files.ts";

interface BaseLine {
  text: string;
  unterminated?: true;
}
type RebuiltLine = Partial<BaseLine> & { baseLine?: number };

/** One file in two rounds. */
export interface FilePair {
  past: PatchSection;
  now: PatchSection;
}

function pairFiles(earlier: PatchSection[], current: PatchSection[]) {
  const unmatched = new Map(earlier.map((section) => [section.path, section]));
  const pairs = current.map((now) => {
    const past =
      unmatched.get(now.path) ??
      (now.oldPath && now.parsed().status === "renamed" ? unmatched.get(now.oldPath) : undefined);
    if (past) unmatched.delete(past.path);
    return { past, now };
  });
  return { pairs, unmatched };
}

/** Returns the files whose old sides differ between the rounds. */
export function filesWithMovedBase(earlier: PatchSection[], current: PatchSection[]): FilePair[] {
  return pairFiles(earlier, current).pairs.flatMap(({ past, now }) =>
    past && hasBaseMoved(past, now) ? { past, now } : [],
  );
}

/** `ownWork` is given for one agent's changes. It has the lines of the files that other people changed meanwhile. */
export function filesSince(
  earlier: PatchSection[],
  current: PatchSection[],
  round: number,
  ownWork?: ReadonlyMap<PatchSection, Line[]>,
): ReviewFile[] {
  const { pairs, unmatched } = pairFiles(earlier, current);
  // If the rounds share no file, the earlier one was most likely committed, and showing it as undone would mislead.
  const sameBase =
    ownWork !== undefined ||
    (pairs.some(({ past }) => past) && !pairs.some(({ past, now }) => past && hasBaseMoved(past, now)));

  const files: ReviewFile[] = [
    ...pairs.map(({ past, now }) => ({
      path: now.path,
      unchanged: past !== undefined && isUnchanged({ past, now }, ownWork?.get(now)),
      patch: () => now.parsed(),
      earlierPatch: past && (() => past.parsed()),
      mayMatch: (pattern: RegExp) => pattern.test(now.text) || pattern.test(past?.text ?? ""),
      body: once(() => (past ? bodySince({ past, now }, round, ownWork?.get(now)) : patchBody(now.parsed()))),
    })),
    ...[...unmatched.values()].map((past) => ({
      path: past.path,
      earlierPatch: () => past.parsed(),
      mayMatch: (pattern: RegExp) => pattern.test(past.text),
      body: once(() => {
        const lines = linesSince(past.parsed(), noChange(past.path)) ?? [];
        const foldedAs = sameBase ? foldReason(past.path, lines) : "reverted or committed";
        return { facts: ["no longer in the diff"], lines, foldedAs, whole: true };
      }),
    })),
  ];
  return [...files.filter(({ unchanged }) => !unchanged), ...files.filter(({ unchanged }) => unchanged)];
}

function hasBaseMoved(...sections: [PatchSection, PatchSection]): boolean {
  const [a, b] = sections.map(({ text }) => /^index (\w+)\.\./m.exec(text.slice(0, 4096))?.[1]);
  return a !== undefined && b !== undefined && !a.startsWith(b) && !b.startsWith(a);
}

function isUnchanged({ past, now }: FilePair, ownLines: Line[] | undefined): boolean {
  if (!ownLines) return past.text === now.text;
  return past.path === now.path && past.parsed().newMode === now.parsed().newMode && !ownLines.some(isChange);
}

function bodySince({ past, now }: FilePair, round: number, ownLines: Line[] | undefined): FileBody {
  const before = past.parsed();
  const after = now.parsed();
  const lines = ownLines ?? (hasBaseMoved(past, now) ? undefined : linesSince(before, after));
  if (!lines) {
    const body = patchBody(after);
    return {
      ...body,
      facts: [...body.facts, `its base has moved since round ${round}, so this is its whole change`],
    };
  }
  const old = fileFacts(before);
  const fresh = fileFacts(after);
  const facts = isUnchanged({ past, now }, ownLines)
    ? [`unchanged since round ${round}`]
    : [
        ...fresh.filter((fact) => fact === "binary" || !old.includes(fact)),
        ...old.filter((fact) => !fresh.includes(fact)).map((fact) => `no longer ${fact}`),
      ];
  const whole =
    ownLines !== undefined || after.status === "added" || after.status === "deleted" || after.binary;
  return { facts, lines, foldedAs: foldReason(now.path, lines), whole };
}

/** Returns undefined when the patches disagree about their base. */
function linesSince(before: PatchFile, after: PatchFile): Line[] | undefined {
  const base = new Map<number, BaseLine>();
  let length = 0;
  for (const line of [...before.hunks, ...after.hunks].flatMap(hunkLines)) {
    if (line.oldLine === undefined) continue;
    if ((base.get(line.oldLine) ?? line).text !== line.text) return undefined;
    base.set(line.oldLine, line);
    length = Math.max(length, line.oldLine);
  }
  const old = rebuild(before, base, length);
  const fresh = rebuild(after, base, length);
  const key = ({ text, baseLine, unterminated }: RebuiltLine) =>
    text === undefined ? `?${baseLine}` : (unterminated ? "\\" : " ") + text;
  let at = 1;
  const lines = compare(old.map(key), fresh.map(key)).flatMap(([from, to]): Line | [] => {
    const was = old[from ?? -1];
    const is = fresh[to ?? -1];
    const { text, unterminated } = is ?? was ?? {};
    const kind = was && is ? "context" : is ? "added" : "removed";
    const numbers = {
      oldLine: from === undefined ? undefined : from + 1,
      newLine: is && at,
      at: is ? at++ : at,
    };
    return text === undefined ? [] : { kind, text, unterminated, baseLine: was?.baseLine, ...numbers };
  });
  return collapseFarLines(lines);
}

function rebuild({ hunks }: PatchFile, base: Map<number, BaseLine>, length: number): RebuiltLine[] {
  const entries: RebuiltLine[] = [];
  let next = 1;
  const copyTo = (end: number) => {
    for (; next < end; next++) entries.push({ ...base.get(next), baseLine: next });
  };
  for (const hunk of hunks) {
    copyTo(hunk.oldStart);
    for (const { kind, text, unterminated, oldLine } of hunkLines(hunk))
      if (kind !== "removed") entries.push({ text, unterminated, baseLine: oldLine });
    next += hunk.oldLines;
  }
  copyTo(length + 1);
  return entries;
}

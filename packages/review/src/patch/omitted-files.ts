/**
 * Files that a patch names without showing their changes. The note travels in the patch itself, so it is stored,
 * shared and refreshed with the diff, and `git apply` passes over it.
 */
import type { SourceWarning } from "@cueloop/schema";

const EXPLANATIONS: Record<Omission["reason"], string> = {
  "too-large": "it is too large to read",
  "slow-filter": "its git filter is too slow",
  unreadable: "git cannot read it",
  "no-commit": "it is a repository with no commit",
  "not-checked-out": "the submodule is not checked out",
  "not-in-patch": "the patch names it without its changes",
};

export interface Omission {
  reason: SourceWarning["reason"];
  /** Rounded, as in `40 MiB`, so that a log which is still growing does not change the diff with every line. */
  size?: string;
}

export interface OmittedFile extends Omission {
  path: string;
  status: "added" | "deleted" | "modified";
}

const NOTE = /\ncueloop-omitted (added|deleted|modified) ([a-z-]+)(?: ([\d.]+ \w+))?\n/;

/** Returns the reason and the size as words for a person, as in `it is too large to read (40 MiB)`. */
export function describeOmission({ reason, size }: Omission): string {
  return size ? `${EXPLANATIONS[reason]} (${size})` : EXPLANATIONS[reason];
}

/** These sections must come last in a patch, because older versions of git misread a section that follows one. */
export function formatOmittedFile({ path, status, reason, size }: OmittedFile): string {
  const note = ["cueloop-omitted", status, reason, size].filter(Boolean).join(" ");
  return `diff --git ${quotePath(`a/${path}`)} ${quotePath(`b/${path}`)}\n${note}\n`;
}

/** Reads what `formatOmittedFile` wrote. Returns undefined for any other header. */
export function readOmissionNote(
  header: string,
): { status: OmittedFile["status"]; omitted: Omission } | undefined {
  const [, status, reason = "", size] = NOTE.exec(header) ?? [];
  if (status !== "added" && status !== "deleted" && status !== "modified") return undefined;
  return isReason(reason) ? { status, omitted: { reason, ...(size && { size }) } } : undefined;
}

const isReason = (word: string): word is Omission["reason"] => Object.hasOwn(EXPLANATIONS, word);

/** Quotes a path as git does in a patch, if it needs quotes. */
export function quotePath(path: string): string {
  const escaped = path
    .replace(/["\\]/g, "\\$&")
    .replace(/[\0-\x1f\x7f]/g, (control) => `\\${control.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return escaped === path ? path : `"${escaped}"`;
}

/** A review keeps the base that it began with, so that a commit does not take files from under their reviewer. */
import type { Source } from "@cueloop/schema";
import { currentMessage, type ThreadRecord } from "./record.ts";
import type { Opening } from "../transitions/revise.ts";

/**
 * Returns the Source to read a Thread's diff from again: its base is the commit that its name stood for when it was
 * opened. A merge base is left to move, since only a rebase or a merge moves it, and then it should.
 */
export function pinnedSource(source: Source | undefined): Source | undefined {
  if (source?.kind !== "git" || source.from === undefined || source.spec.base) return source;
  const { from, spec } = source;
  // A name that starts with `:/` or holds `^{/` searches commit messages, and its dots make no range.
  const [, dots = "", right = ""] = /^(?!:\/|.*\^\{\/).*?(\.{2,3})(.*)$/s.exec(spec.revision ?? "") ?? [];
  return dots === "..." ? source : { ...source, spec: { ...spec, revision: from + dots + right } };
}

/**
 * Whether opening a Thread again must keep its base, which has moved since. A review that nobody has worked on
 * or is waiting for starts afresh, and so does one whose branch has been left.
 */
export function keepsBase(record: ThreadRecord, { source, workspace }: Opening): boolean {
  const { source: own, annotations, curation, messages, bindings, submitter } = record;
  if (own?.kind !== "git" || source?.kind !== "git" || own.from === source.from) return false;
  if (pinnedSource(own) === own || workspace.branch !== record.workspace.branch) return false;
  if (currentMessage(record)?.outcome === "approved") return false;
  return annotations.length + messages.length + bindings.length > 0 || (curation ?? submitter) !== undefined;
}

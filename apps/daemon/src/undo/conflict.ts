/** Names files in messages, and makes the errors for files that cannot be taken back. */
import type { Author, Turn } from "@cueloop/authorship/internal";
import { CueloopError, printableLine } from "@cueloop/schema";
import { operationCommand } from "@cueloop/schema/internal";

const MAX_LISTED = 20;

export function listPaths(paths: string[]): string {
  const more = paths.length > MAX_LISTED ? ` and ${paths.length - MAX_LISTED} more` : "";
  return paths.slice(0, MAX_LISTED).map(printableLine).join(", ") + more;
}

export function conflictError(paths: string[], hint: string): CueloopError {
  const message = `Nothing was written, because that would overwrite later changes in ${listPaths(paths)}.`;
  return new CueloopError("conflict", message, { hint });
}

/** Returns a sentence that says who has changed the conflicting files, or an empty string when nobody can be named. */
export function changedSinceBy(authors: Author[], nameOf: (agentId: string) => string): string {
  const names = authors.flatMap((author) => {
    if (author.type === "person") return "you";
    if (author.type === "git") return operationCommand(author.operation);
    if (author.type !== "turns") return "an applied review";
    return author.turns.map(({ agentId, n }) => `turn ${n} of ${nameOf(agentId)}`);
  });
  return names.length > 0 ? `Those come from ${new Intl.ListFormat("en").format(new Set(names))}.` : "";
}

/** `earlierTurn` is the turn before it that could be undone. */
export function leftOutError({ agentId, n }: Turn, paths: string[], earlierTurn?: number): CueloopError {
  const message = `Nothing was undone, because no snapshot holds the files that turn ${n} changed: ${listPaths(paths)}.`;
  const earlier = earlierTurn
    ? ` For the turn before, run: cueloop undo ${agentId} --turn ${earlierTurn}`
    : "";
  return new CueloopError("invalid_state", message, { hint: `Put those back by hand.${earlier}` });
}

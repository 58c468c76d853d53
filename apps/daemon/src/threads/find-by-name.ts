/** Finds the Threads that a name could mean. When several match equally well, the caller has to choose. */
import type { ParsedParams } from "@cueloop/protocol/internal";
import type { ThreadSummary } from "@cueloop/schema";

/** An error message can list this many Threads. */
const MAX_FOUND = 10;

/** Returns the matches oldest first, in the order of `threads`. */
export function findByName(
  threads: ThreadSummary[],
  { name = "", among, words }: ParsedParams<"session.find">,
) {
  const isAmong = ({ status, artifact: { type, meta } }: ThreadSummary) =>
    (among.status ?? status) === status &&
    (among.type ?? type) === type &&
    (among.pullRequest === undefined || among.pullRequest === (meta.pr !== undefined));
  const lower = name.toLowerCase();
  const closestFirst: ((thread: ThreadSummary) => boolean)[] = [
    ({ id }) => name === "" || id === name,
    ({ id }) => (name.startsWith("ses_") ? id.startsWith(name) : id.endsWith(`_${name}`)),
    ({ title }) => title.toLowerCase() === lower,
    // A loose name must never yield the verdict of an old Thread.
    ({ title, status }) => words && status === "pending" && title.toLowerCase().includes(lower),
  ];
  const all = threads.filter(isAmong);
  const closest = closestFirst.find((matches) => all.some(matches));
  const found = closest ? all.filter(closest) : [];
  return { found: found.slice(-MAX_FOUND), total: found.length };
}

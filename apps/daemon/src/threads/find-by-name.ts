/** Which Threads a person means by a name. It picks none among equals: the caller must. */
import type { ParsedParams } from "@cueloop/protocol/internal";
import type { ThreadSummary } from "@cueloop/schema";
import type { Row } from "./storage/catalog-row.ts";

/** As many as an error can list. */
const MAX_FOUND = 10;

/** Oldest first, as `rows` are. */
export function findByName(rows: Row[], { name = "", among, words }: ParsedParams<"session.find">) {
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
  const all = rows.map(({ summary }) => summary).filter(isAmong);
  const closest = closestFirst.find((matches) => all.some(matches));
  const found = closest ? all.filter(closest) : [];
  return { found: found.slice(-MAX_FOUND), total: found.length };
}

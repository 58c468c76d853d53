/** What to tell subscribers of the difference between two looks. No I/O. */
import type { PaneResource } from "@cueloop/protocol";
import { isPaneListUri, parsePaneId } from "@cueloop/schema/internal";

const LIST = "list";

/** What a URI names: the list, or a pane id, which stays the same when the pane moves. */
export function subjectOf(uri: string): string | undefined {
  if (isPaneListUri(uri)) return LIST;
  return uri.includes("://") ? parsePaneId(uri) : undefined;
}

export const isList = (subject: string): boolean => subject === LIST;

/** `updated` holds those of `uris` whose subject changed in meaning, came or went. */
export function changes(
  before: readonly PaneResource[],
  after: readonly PaneResource[],
  uris: Iterable<string>,
): { updated: string[]; listChanged: boolean } {
  const meanings = (look: readonly PaneResource[]) =>
    new Map(look.map(({ uri, meaning }) => [subjectOf(uri), meaning]));
  const [olds, news] = [meanings(before), meanings(after)];
  const known = new Set(before.map(({ uri }) => uri));
  return {
    updated: [...uris].filter((uri) => olds.get(subjectOf(uri)) !== news.get(subjectOf(uri))),
    listChanged: before.length !== after.length || after.some(({ uri }) => !known.has(uri)),
  };
}

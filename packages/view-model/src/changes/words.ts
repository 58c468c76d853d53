/** What the reader of an agent's changes is told about them. */
import type { ThreadDiscussion } from "@cueloop/schema";
import { type ChangesAbout, type ChangesNotice, operationCommand } from "@cueloop/schema/internal";
import type { ReviewContent, SideScope } from "../content/content.ts";
import { plural } from "../text/words.ts";

const MAX_NAMED_PATHS = 5;

export const SHARED_FILE = "shared: some of this may be somebody else's work";

const WHOLE_TREE_REASONS = {
  "seen-late": "cueloop first saw the agent after it had begun its work",
  "snapshots-off": "snapshots are turned off",
  expired: "the snapshots of its earlier turns have been removed",
};

/** Names the first few paths and counts the others, unless `all` is set. */
export function namePaths(paths: string[], all = false): string {
  if (all || paths.length <= MAX_NAMED_PATHS) return paths.join(", ");
  return `${paths.slice(0, MAX_NAMED_PATHS).join(", ")} and ${paths.length - MAX_NAMED_PATHS} more`;
}

export const hasUnnamedPaths = (notice: ChangesNotice) =>
  "paths" in notice && notice.paths.length > MAX_NAMED_PATHS;

/** Returns one sentence. It holds other people's text, which the caller makes safe to print. */
export function describeNotice(notice: ChangesNotice, { allPaths = false } = {}): string {
  if (notice.type === "whole-tree")
    return `This is the whole work tree, and not only this agent's work, because ${WHOLE_TREE_REASONS[notice.reason]}.`;
  if (notice.type === "jj") return notice.text;
  const files = plural(notice.paths.length, "file");
  const paths = namePaths(notice.paths, allPaths);
  switch (notice.type) {
    case "brought-in":
      return `What ${operationCommand(notice.operation)} brought into ${files} is not shown: ${paths}`;
    case "changed-since":
      return `Shown as the agent left them, because somebody has changed the same lines since: ${paths}`;
    case "left-out":
      return `Changes to ${files} are not shown, because no snapshot holds them: ${paths}`;
  }
}

/** Returns a word or two for each notice that has to stay in view while the reader scrolls. */
export function noticeLabels(about: ChangesAbout | undefined): string[] {
  const labels = (about?.notices ?? []).flatMap((notice) =>
    notice.type === "jj" ? notice.label : notice.type === "whole-tree" ? "whole tree" : [],
  );
  return [...new Set(labels)];
}

/** Returns the notices and the shared files as sentences, for a front end that does not show the files. */
export function describeAbout({ notices, shared }: ChangesAbout): string[] {
  const sentences = notices.map((notice) => describeNotice(notice));
  if (shared.length === 0) return sentences;
  return [...sentences, `Some changes are shared, and may be somebody else's work: ${namePaths(shared)}`];
}

/** Returns the Source of a Thread that reviews one agent's changes, and undefined for any other Thread. */
export const agentSourceOf = ({ newerSource: source }: ThreadDiscussion) =>
  source?.kind === "agent" ? source : undefined;

/** The Source describes the latest round, so nothing is known about an earlier one. */
export function aboutShown(
  thread: ThreadDiscussion,
  { about, scope }: ReviewContent,
): ChangesAbout | undefined {
  const { newerSource: source } = thread;
  return about ?? (scope.type !== "round" && source && "about" in source ? source.about : undefined);
}

export function sideScopeLabel(scope: SideScope): string {
  if (scope.type === "tree") return "whole tree";
  const { n, endedAt, undone } = scope.turn;
  return `turn ${n} of ${scope.turnCount}${endedAt === null ? ", running" : undone ? ", undone" : ""}`;
}

/** Finds the line that each comment and draft is shown under. One whose line is not certain is shown at its file. */
import { type Comment, groupComments } from "@cueloop/review";
import type { Annotation, Location, ThreadDiscussion } from "@cueloop/schema";
import { isSideScope, type Line, type Scope } from "../content/content.ts";
import { once } from "../once.ts";
import { type CommentTarget, type DraftTarget, lineStart, parseDraftKey } from "./draft-target.ts";
import { type MachineNote, machineNotesOf } from "./machine-notes.ts";

export interface PlacedDraft {
  key: string;
  body: string;
  target: DraftTarget;
  /** True when the draft's line, or the comment that it is about, has gone. */
  orphaned: boolean;
}

export interface Discussion {
  comments: Comment[];
  drafts: PlacedDraft[];
  notes: MachineNote[];
}

export function discussionIn<K>(discussions: Map<K, Discussion>, key: K): Discussion {
  const discussion = discussions.get(key) ?? { comments: [], drafts: [], notes: [] };
  discussions.set(key, discussion);
  return discussion;
}

const holds = ({ root, replies }: Comment, id: string) =>
  root.id === id || replies.some((reply) => reply.id === id);

/** Groups the comments and drafts by `keyOf` their location. An earlier round has only the comments made by its end. */
export function groupDiscussions<K>(
  thread: ThreadDiscussion,
  scope: Scope,
  keyOf: (location: Location | undefined) => K,
): Map<K, Discussion> {
  const { annotations, drafts, rounds } = thread;
  const ended =
    scope.type === "round" ? rounds.find(({ revision }) => revision > scope.round)?.submittedAt : undefined;
  const comments = groupComments(annotations).filter(
    ({ root }) => ended === undefined || root.createdAt <= ended,
  );
  const discussions = new Map<K, Discussion>();
  for (const comment of comments)
    discussionIn(discussions, keyOf(comment.root.location)).comments.push(comment);
  for (const { key, body } of scope.type === "round" ? [] : drafts) {
    const target = parseDraftKey(key);
    if (!target || target.type === "summary") continue;
    const about =
      target.type === "comment" ? target : comments.find((comment) => holds(comment, target.id))?.root;
    const orphaned = !about || (about.location?.line !== undefined && target.type === "comment");
    discussionIn(discussions, keyOf(about?.location)).drafts.push({ key, body, target, orphaned });
  }
  for (const note of scope.type === "round" ? [] : machineNotesOf(thread))
    discussionIn(discussions, keyOf(note.location)).notes.push(note);
  return discussions;
}

export interface Placement {
  /** The comments and drafts that have no line are under the key `undefined`. */
  byLine: Map<Line | undefined, Discussion>;
  /** True when a comment is on a line of the new side that has not been loaded. */
  lacksLines: boolean;
}

export function placeOnLines(
  lines: Line[],
  { comments, drafts, notes }: Discussion,
  scope: Scope,
): Placement {
  const byLine = new Map<Line | undefined, Discussion>();
  const found = new Map<Comment, Line | undefined>();
  const index = (side: Location["side"]) =>
    once(() => new Map(lines.toReversed().map((line) => [numberOn(side, line, scope), line])));
  const numbered = { old: index("old"), new: index("new") };
  for (const comment of comments) {
    const { location, orphan } = comment.root;
    const number = location?.endLine ?? location?.line;
    const isWhereItSays = location && number !== undefined && !orphan && scope.type !== "round";
    found.set(
      comment,
      isWhereItSays ? numbered[location.side]().get(number) : quotedLine(comment.root, lines, scope),
    );
    discussionIn(byLine, found.get(comment)).comments.push(comment);
  }
  for (const draft of drafts) {
    const { target } = draft;
    if (target.type === "comment") {
      const moved = followDraft(target, lines, scope);
      discussionIn(byLine, moved?.line).drafts.push(
        moved ? { ...draft, target: moved.target, orphaned: false } : draft,
      );
    } else {
      const about = comments.find((comment) => "id" in target && holds(comment, target.id));
      discussionIn(byLine, about && found.get(about)).drafts.push(draft);
    }
  }
  for (const note of notes) {
    const { side = "new", line, endLine = line } = note.location ?? {};
    discussionIn(byLine, endLine === undefined ? undefined : numbered[side]().get(endLine)).notes.push(note);
  }
  const unplaced = byLine.get(undefined);
  const lacksLines = [
    ...(unplaced?.comments ?? []).flatMap(({ root }) => (root.orphan ? [] : root)),
    ...(unplaced?.notes ?? []),
  ].some(({ location }) => location?.side === "new" && location.line !== undefined);
  return { byLine, lacksLines };
}

/** Comments are numbered in the Thread's own diff, whatever is on screen. */
function numberOn(side: Location["side"], shown: Line, scope: Scope): number | undefined {
  const line = isSideScope(scope) ? shown.inThread : shown;
  return side === "new" ? line?.newLine : line?.baseLine;
}

const alone = (lines: Line[]) => (lines.length === 1 ? lines[0] : undefined);

/** Finds a comment's line by its quote. This is for a comment that is outdated, or is shown on an earlier round. */
function quotedLine({ location, orphan, anchor }: Annotation, lines: Line[], scope: Scope): Line | undefined {
  const number = location?.endLine ?? location?.line;
  if (!location || number === undefined) return undefined;
  const quoted = anchor.quote.trimEnd().split("\n").at(-1)?.trim() ?? "";
  const isQuoted = (line: Line) => quoted !== "" && line.text.includes(quoted);
  if (scope.type === "round") {
    const quoting = lines.filter(
      (line) => numberOn(location.side, line, scope) !== undefined && isQuoted(line),
    );
    return (
      alone(quoting) ??
      (orphan ? quoting.find((line) => numberOn(location.side, line, scope) === number) : undefined)
    );
  }
  // An outdated comment has its line number from the earlier round, whose lines are on the old side here.
  if (scope.type !== "since" || location.side === "old") return undefined;
  return lines.find((line) => line.kind === "removed" && line.oldLine === number && isQuoted(line));
}

/** The daemon does not move drafts when the text changes, so this looks for a line that still has the draft's text. */
function followDraft(
  target: CommentTarget,
  lines: Line[],
  scope: Scope,
): { line: Line; target: CommentTarget } | undefined {
  const { location, on, contentId } = target;
  if (location?.line === undefined) return undefined;
  if (contentId !== undefined && (scope.type !== "since" || scope.contentId !== contentId)) return undefined;
  const numberOf = (line: Line) =>
    contentId === undefined ? numberOn(location.side, line, scope) : line.oldLine;
  const last = location.endLine ?? location.line;
  const alike = lines.filter(
    (line) => numberOf(line) !== undefined && (on === undefined || lineStart(line.text) === on),
  );
  const line = alike.find((each) => numberOf(each) === last) ?? (on?.trim() ? alone(alike) : undefined);
  if (!line) return undefined;
  const shift = (numberOf(line) ?? last) - last;
  const moved = {
    ...location,
    line: Math.max(1, location.line + shift),
    endLine: location.endLine && last + shift,
  };
  return { line, target: { ...target, location: moved } };
}

/** Divides a review into sections: one for what is said about the whole of it, and then one for each file. */
import type { Location, ThreadDiscussion } from "@cueloop/schema";
import { type Discussion, groupDiscussions } from "../comments/placement.ts";
import { isSideScope, type ReviewContent, type ReviewFile, type Scope } from "../content/content.ts";
import { once } from "../once.ts";
import { type FileLayout, type FileLayoutOptions, layOutFile } from "./file-layout.ts";
import type { LineRange } from "./items.ts";
import { rejectedRanges } from "./rejected-lines.ts";

export interface SectionOptions extends Pick<FileLayoutOptions, "split" | "whitespace" | "isTooWide"> {
  /** Words that a file's path must hold. One that starts with `!` leaves files out. */
  filter: string;
  /** The files that the person has folded or unfolded, by path. */
  folds: ReadonlyMap<string, boolean>;
  /** The unchanged lines that the person has opened, by path. */
  opened: ReadonlyMap<string, readonly LineRange[]>;
}

export interface ReviewSection {
  /** The first section has no file. */
  file?: ReviewFile;
  discussion: Discussion;
  layout(): FileLayout;
}

const NO_CHANGES: Record<Scope["type"], string> = {
  whole: "nothing has changed",
  round: "nothing has changed",
  since: "nothing has changed since the last verdict",
  turn: "this turn changed no file",
  tree: "the work tree has no uncommitted changes",
};

/** Says whether the files on screen are those of the Thread's current diff, which marks and rejections refer to. */
export const showsCurrentDiff = ({ scope }: ReviewContent) =>
  scope.type === "whole" || scope.type === "since";

export const viewedPathsIn = (thread: ThreadDiscussion, content: ReviewContent) =>
  showsCurrentDiff(content) ? thread.viewedPaths : [];

function passesFilter(path: string, filter: string): boolean {
  const passes = (word: string): boolean =>
    word.startsWith("!") ? word === "!" || !passes(word.slice(1)) : path.toLowerCase().includes(word);
  return filter
    .toLowerCase()
    .split(/[\s*]+/)
    .every(passes);
}

/** A file is laid out only when its `layout` is first called, so a review of many files opens at once. */
export function reviewSections(
  content: ReviewContent,
  thread: ThreadDiscussion,
  options: SectionOptions,
): [top: ReviewSection, ...files: ReviewSection[]] {
  // A file that became a link has two parts, the old side first.
  const fileOf = (location: Location | undefined) => {
    if (!content.isDiff) return location && content.files[0];
    const isIt = ({ path }: ReviewFile) => path === location?.path;
    return location?.side === "old" ? content.files.find(isIt) : content.files.findLast(isIt);
  };
  // A turn and the whole tree leave out the comments on files that they do not show.
  const keyOf = (location: Location | undefined) =>
    fileOf(location) ?? (location && isSideScope(content.scope) ? "not shown" : undefined);
  const discussion = groupDiscussions(thread, content.scope, keyOf);
  const viewed = new Set(viewedPathsIn(thread, content));
  const discussionOn = (file?: ReviewFile) => discussion.get(file) ?? { comments: [], drafts: [], notes: [] };

  const rejected = content.scope.type === "since" ? thread.curation : [];
  const isOpenOn = (file: ReviewFile) =>
    discussion.has(file) || rejected.some(({ path }) => path === file.path);

  const sections = content.files
    .filter((file) => (!file.unchanged || isOpenOn(file)) && passesFilter(file.path, options.filter))
    .map((file) => ({
      file,
      discussion: discussionOn(file),
      layout: once(() =>
        layOutFile(file, discussionOn(file), content, {
          split: options.split,
          isTooWide: options.isTooWide,
          whitespace: options.whitespace,
          folded: options.folds.get(file.path),
          viewed: viewed.has(file.path),
          opened: [...(options.opened.get(file.path) ?? []), ...rejectedRanges(file, rejected)],
        }),
      ),
    }));
  const text = options.filter ? "no file passes the filter" : NO_CHANGES[content.scope.type];
  const top: FileLayout = {
    items: sections.length > 0 ? [{ kind: "title" }] : [{ kind: "title" }, { kind: "note", text }],
    discussions: new Map([[0, discussionOn()]]),
    lines: [],
    digits: 2,
    added: 0,
    removed: 0,
    split: false,
    folded: false,
    lacksLines: false,
  };
  return [{ discussion: discussionOn(), layout: () => top }, ...sections];
}

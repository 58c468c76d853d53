/**
 * Treats the whole review as one list of items, from top to bottom. An item's position is one number, made of its
 * section's index and its index in that section, so positions can be compared without laying out the files above.
 */
import type { ThreadDiscussion } from "@cueloop/schema";
import { isChange, type ReviewContent } from "../../content/content.ts";
import type { LayoutItem } from "../../layout/items.ts";
import { type ReviewSection, reviewSections, type SectionOptions } from "../../layout/sections.ts";

const POSITIONS_PER_SECTION = 2 ** 26;

/** The cells around a line's text that are not its number: the cursor's mark, the sign and their spaces. */
const LINE_FRAME_CELLS = 4;

/** How the person has chosen to see the review. */
export interface DisplayOptions extends Pick<SectionOptions, "whitespace" | "filter" | "folds" | "opened"> {
  split: "auto" | "split" | "stacked";
  wrap: boolean;
  /** With "auto", the sidebar shows if the screen is wide enough. */
  sidebar: boolean | "auto";
  /** Shows Markdown as it was written. */
  source: boolean;
}

export interface Section extends ReviewSection {
  /** The position of the section's title. */
  start: number;
}

export type Sections = [top: Section, ...files: Section[]];

export function buildSections(
  content: ReviewContent,
  thread: ThreadDiscussion,
  display: DisplayOptions,
  { split, width }: { split: boolean; width: number },
  cells: (text: string) => number,
): Sections {
  const isTooWide = (text: string, digits: number) => cells(text) > width - digits - LINE_FRAME_CELLS;
  const [top, ...files] = reviewSections(content, thread, {
    ...display,
    split,
    isTooWide: content.isMarkdown && !display.source ? isTooWide : undefined,
  });
  return [
    { ...top, start: 0 },
    ...files.map((section, index) => ({ ...section, start: (index + 1) * POSITIONS_PER_SECTION })),
  ];
}

export const sectionIndex = (position: number) => Math.floor(position / POSITIONS_PER_SECTION);
export const sectionAt = (sections: Sections, position: number): Section =>
  sections[sectionIndex(position)] ?? sections[0];
export const itemAt = (sections: Sections, position: number): LayoutItem | undefined =>
  sectionAt(sections, position).layout().items[position % POSITIONS_PER_SECTION];
export const discussionAt = (sections: Sections, position: number) =>
  sectionAt(sections, position)
    .layout()
    .discussions.get(position % POSITIONS_PER_SECTION);
export const lastPosition = (section: Section) => section.start + section.layout().items.length - 1;

export function step(sections: Sections, position: number, direction: 1 | -1): number | undefined {
  const section = sectionAt(sections, position);
  if (position !== (direction === 1 ? lastPosition(section) : section.start)) return position + direction;
  const next = sections[sectionIndex(position) + direction];
  return next && (direction === 1 ? next.start : lastPosition(next));
}

/** The cursor can rest on a note or a line, but not on a blank line of a document. */
export function isCursorStop(item: LayoutItem | undefined): boolean {
  if (item?.kind !== "line") return item?.kind === "note";
  const { raw, text, markdown } = item.line;
  return (
    raw === undefined || text !== "" || markdown !== undefined || isChange(item.line) || item.line.at === 1
  );
}

/** Returns the position of the nearest item past `from` that passes the test, or undefined if there is none. */
export function seek(
  sections: Sections,
  from: number,
  direction: 1 | -1,
  test = isCursorStop,
): number | undefined {
  let position = step(sections, from, direction);
  while (position !== undefined && !test(itemAt(sections, position)))
    position = step(sections, position, direction);
  return position;
}

/** Returns this position if the cursor can rest there. Otherwise it returns the nearest such one, preferably below. */
export function cursorStopNear(sections: Sections, position: number): number {
  if (isCursorStop(itemAt(sections, position))) return position;
  const below = seek(sections, position, 1);
  const staysInFile =
    below !== undefined && (position === 0 || sectionIndex(below) === sectionIndex(position));
  return (staysInFile ? below : seek(sections, position, -1)) ?? below ?? position;
}

/** Returns where the cursor lands in a file: on its first change, or else on its first line. */
export function landingPosition(section: Section): number {
  const { items } = section.layout();
  const change = items.findIndex(
    (item) => item.kind === "line" && item.line.kind !== "context" && !item.line.edit,
  );
  return section.start + (change >= 0 ? change : Math.max(0, items.findIndex(isCursorStop)));
}

/** A line with its numbers and its sign, alone or beside the line that it replaces. */
import type { Side } from "@cueloop/schema";
import {
  changedWords,
  isOverlong,
  isStruckOut,
  type Line,
  LINE_PAGE_CHARS,
  type LineItem,
  showsCurrentDiff,
  type TextMark,
} from "@cueloop/view-model/internal";
import { lineAt, matcher, type ReviewState, type Section } from "@cueloop/view-model/internal/screen";
import { useMemo } from "preact/hooks";
import { useReview } from "../review.ts";
import { MarkedText } from "../syntax/marked-text.tsx";
import { at } from "./pointer.ts";

const MAX_HANG_CHARS = 14;
const SIGNS = { added: "+", removed: "−", context: "" };

interface Props {
  state: ReviewState;
  section: Section;
  position: number;
}

export function LineRow({ item: { line, counterpart }, ...own }: Props & { item: LineItem }) {
  const { state, section, position } = own;
  if (!section.layout().split)
    return <Half {...own} line={line} colours={state.colours.get(line)} other={counterpart} holdsCursor />;
  const isContext = line.kind === "context";
  const [old, fresh] = line.kind === "removed" ? [line, undefined] : [isContext ? line : counterpart, line];
  const isOnOld = isContext ? state.side === "old" : lineAt(state, position) === old;
  return (
    <div class="sides">
      {old ? (
        <Half
          {...own}
          side="old"
          line={old}
          colours={state.colours.get(old)}
          other={isContext ? undefined : fresh}
          holdsCursor={isOnOld}
        />
      ) : (
        <div class="line empty" />
      )}
      {fresh ? (
        <Half
          {...own}
          side="new"
          line={fresh}
          colours={state.colours.get(fresh)}
          other={counterpart}
          holdsCursor={!isOnOld}
        />
      ) : (
        <div class="line empty" />
      )}
    </div>
  );
}

interface HalfProps extends Props {
  line: Line;
  other?: Line;
  side?: Side;
  holdsCursor: boolean;
  colours?: TextMark<string>[];
}

function Half({ state, section, position, line, other, side, holdsCursor, colours }: HalfProps) {
  const review = useReview();
  const { cursor, selectedFrom = cursor, content, mode, query } = state;
  const isCursor = holdsCursor && position === cursor;
  const isMarking =
    state.selectedFrom !== undefined ||
    review.isPointing.value ||
    (mode.type === "writing" && mode.target.type === "comment" && mode.position === cursor);
  const isSelected =
    isMarking &&
    holdsCursor &&
    Math.min(cursor, selectedFrom) <= position &&
    position <= Math.max(cursor, selectedFrom);
  const isStruck = showsCurrentDiff(content) && isStruckOut(section.file, line, state.thread.curation);
  // Words that the mouse has selected are marked by the browser, which could not copy them once they were drawn again.
  const words = isCursor && !review.isPointing.value ? state.words : undefined;
  const offset = (isCursor && state.lineOffset) || 0;
  const code = useMemo(
    () => <MarkedText {...markedLine(line, { other, colours, query, words, offset })} />,
    [line, other, colours, query, words, offset],
  );

  const sides: Side[] = side ? [side] : content.isDiff ? ["old", "new"] : ["new"];
  const numberOn = (own: Side) => (own === "old" ? line.oldLine : line.newLine);
  const isOld = side === "old" || line.kind === "removed";
  const isHeading = line.markdown?.form.type === "text" && line.markdown.form.heading !== undefined;
  const classes = [
    "line",
    line.kind,
    isCursor && "cursor",
    isSelected && "selected",
    isStruck && "struck",
    isHeading && "heading",
  ];
  return (
    <div class={classes.filter(Boolean).join(" ")} data-side={side}>
      <button
        class="gutter"
        tabIndex={-1}
        aria-label={`Comment on ${isOld ? `old line ${line.oldLine}` : `line ${line.at}`}`}
      >
        {sides.map((own) => (
          <span
            key={own}
            class={own === (isOld ? "old" : "new") || sides.length === 1 ? "" : "desktop-only"}
            data-number={numberOn(own)}
          />
        ))}
      </button>
      <span class="sign">{isStruck ? "✗" : SIGNS[line.kind]}</span>
      <div class="code" style={{ "--hang": content.isMarkdown ? 0 : hangOf(line.text) }}>
        {isOverlong(line) && <LinePages position={position} offset={offset} length={line.text.length} />}
        {code}
        {line.unterminated && <span class="line-fact">no newline at end of file</span>}
      </div>
    </div>
  );
}

/** Returns how far the later rows of a wrapped line are indented. An indent would move the stops of a line's tabs. */
const hangOf = (text: string) =>
  text.includes("\t") ? 0 : Math.min(MAX_HANG_CHARS, Math.max(0, text.search(/\S/)) + 2);

function markedLine(
  line: Line,
  {
    other,
    colours = [],
    query,
    words,
    offset,
  }: { other?: Line; colours?: TextMark<string>[]; query?: string; words?: [number, number]; offset: number },
) {
  const isPaged = isOverlong(line);
  const text = isPaged ? line.text.slice(offset, offset + LINE_PAGE_CHARS) : line.text;
  // In a Markdown document, the colours of code are counted from the end of the line's indentation.
  const indent = line.markdown?.form.type === "code" ? text.length - line.markdown.form.text.length : 0;
  const marks = [
    ...colours.map(([start, end, style]): TextMark<string> => [start + indent, end + indent, style]),
    ...(other && !isPaged
      ? changedWords(
          text,
          other.text,
          line.kind === "removed" || line.edit === "cut" ? "removedWord" : "addedWord",
        )
      : []),
    ...Array.from(
      query ? text.matchAll(matcher(query, "g")) : [],
      ({ index, 0: match }): TextMark<string> => [index, index + match.length, "match"],
    ),
  ];
  if (words) marks.push([...words, "selected"]);
  return { text, marks };
}

/** A very long line, such as a minified file, is shown a page at a time. */
function LinePages({ position, offset, length }: { position: number; offset: number; length: number }) {
  const review = useReview();
  const end = Math.min(length, offset + LINE_PAGE_CHARS);
  const show = (lineOffset: number) => () => review.act(at(position), (state) => ({ ...state, lineOffset }));
  return (
    <div class="line-pages">
      Characters {offset + 1}–{end} of {length}
      <button
        class="button small"
        disabled={offset === 0}
        onClick={show(Math.max(0, offset - LINE_PAGE_CHARS))}
      >
        Previous
      </button>
      <button class="button small" disabled={end === length} onClick={show(end)}>
        Next
      </button>
    </div>
  );
}

/** A Markdown document as it is meant to look. Its cursor, selection and comments are the review's own, on source lines. */
import { changedWords, isChange, type Line, linesOf, replacedLines } from "@cueloop/view-model/internal";
import {
  ACTIONS,
  discussionAt,
  lineAt,
  type Section,
  withDisplay,
} from "@cueloop/view-model/internal/screen";
import type { Nodes } from "mdast";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { DiscussionView } from "../review/comments/discussion.tsx";
import { useReview } from "../review/review.ts";
import { LineActions } from "../review/rows/line-actions.tsx";
import { MarkedText } from "../review/syntax/marked-text.tsx";
import { isPhone } from "../ui/is-phone.ts";
import { drawMarkdown } from "./markdown.tsx";
import { type Block, planDocument } from "./plan-document.ts";
import { markOfComment, markOfKeySelection, marksOf } from "./plan-marks.ts";
import { usePlanInput } from "./plan-input.ts";
import "./plan.css";

export function PlanView() {
  const section = useReview().state.sections[1];
  return section ? <Plan section={section} /> : null;
}

function Plan({ section }: { section: Section }) {
  const review = useReview();
  const { state } = review;
  const { mode, query, content } = state;
  const { lines, items } = section.layout();
  const page = useRef<HTMLElement>(null);
  const plan = useMemo(() => planDocument(lines), [lines]);
  const positions = useMemo(
    () =>
      new Map(
        items.flatMap((item, index) => linesOf(item).map((line) => [line, section.start + index] as const)),
      ),
    [items],
  );
  useEveryLine(section, positions.size < lines.length);
  const onClick = usePlanInput({ page, plan, positions });

  const cursorLine = lineAt(state, state.cursor);
  const current = cursorLine && plan.blockOf(cursorLine);
  const writing = mode.type === "writing" && mode.target.type === "comment" ? mode.target : undefined;
  const byKeys = markOfKeySelection(plan, state);
  const body = useMemo(() => {
    const last = writing?.location?.endLine ?? writing?.location?.line;
    const chosen = markOfComment(
      plan,
      writing ?? {},
      lines,
      lines.find(({ newLine }) => newLine === last),
      "is-chosen",
    );
    const indexes = new Map(plan.blocks.map(({ node }, index) => [node, index]));
    const held = new Map<Nodes | undefined, Line[]>();
    for (const line of lines) {
      const holder = plan.blockOf(line)?.holder;
      held.set(holder, held.get(holder) ?? []);
      held.get(holder)?.push(line);
    }
    const replacements = new Map(replacedLines(lines));
    return drawMarkdown({
      source: plan.source,
      root: plan.root,
      marks: [...marksOf(plan, section, query), ...chosen, ...byKeys],
      attributesOf(node) {
        const index = indexes.get(node) ?? -1;
        return { "data-block": index, class: `markdown-block ${classOf(plan.blocks[index], current)}` };
      },
      surround: (holder, element) => (
        <>
          <Removed lines={held.get(holder) ?? []} replacements={replacements} />
          {element}
          <Below lines={held.get(holder) ?? []} positions={positions} />
        </>
      ),
    });
  }, [plan, section, positions, query, current, writing, byKeys.join()]);

  /** After the last change comes the first again. */
  function toNextChange(): void {
    const { cursor } = state;
    review.act("next_hunk", (now) =>
      now.cursor === cursor ? ACTIONS.next_hunk({ ...now, cursor: section.start }) : now,
    );
  }

  const hasChanges = content.scope.type === "since" && lines.some(isChange);
  return (
    <article
      ref={page}
      class={`plan markdown ${review.isPointing.value && !state.words ? "has-chosen-block" : ""}`}
      onClick={onClick}
    >
      {section.file?.body().facts.map((fact) => (
        <p key={fact} class="plan-fact">
          {fact}
        </p>
      ))}
      <div data-position={section.start}>
        <DiscussionView
          discussion={discussionAt(state.sections, section.start)}
          isComposing={mode.type === "writing" && mode.position === section.start}
        />
      </div>
      {body}
      {hasChanges && (
        <button class="button plan-next-change" onClick={toNextChange}>
          Next change
        </button>
      )}
    </article>
  );
}

function classOf(block: Block | undefined, current: Block | undefined): string {
  const lines = block?.lines ?? [];
  const names = {
    current: block === current,
    changed: lines.some(({ kind, edit }) => kind === "added" && !edit),
    cut: lines.length > 0 && lines.every(({ edit }) => edit === "cut"),
  };
  return Object.entries(names)
    .flatMap(([name, applies]) => (applies ? name : []))
    .join(" ");
}

/** The source leaves out the lines that are far from every change. A rendered document is whole, so it opens them. */
function useEveryLine({ file }: Section, lacksLines: boolean): void {
  const review = useReview();
  const { display } = review.state;
  useLayoutEffect(() => {
    const opened = new Map([[file?.path ?? "", [[1, Infinity] as [number, number]]]]);
    if (lacksLines)
      review.set((now) => withDisplay(now, { opened, folds: new Map([[file?.path ?? "", false]]) }));
  }, [lacksLines]);
  useLayoutEffect(() => () => review.set((now) => withDisplay(now, { opened: display.opened })), []);
}

/** What an earlier round had here, as it was written. */
function Removed({ lines, replacements }: { lines: Line[]; replacements: Map<Line, Line> }) {
  const removed = lines.filter(({ kind, text }) => kind === "removed" && text.trim() !== "");
  if (removed.length === 0) return null;
  return (
    <del class="plan-removed">
      {removed.map((line) => {
        const replacement = replacements.get(line)?.text;
        const marks = replacement === undefined ? [] : changedWords(line.text, replacement, "removedWord");
        return (
          <span key={line.oldLine}>
            <MarkedText text={line.text} marks={marks} />
          </span>
        );
      })}
    </del>
  );
}

/** What stands under a block: its actions while it is chosen, and all that has been said about its lines. */
function Below({ lines, positions }: { lines: Line[]; positions: Map<Line, number> }) {
  const review = useReview();
  const { mode, sections, cursor } = review.state;
  const hasActions =
    review.isPointing.value &&
    !isPhone.value &&
    mode.type === "reading" &&
    lines.some((line) => positions.get(line) === cursor);
  const discussions = lines.map((line) => {
    const position = positions.get(line) ?? -1;
    const discussion = position < 0 ? undefined : discussionAt(sections, position);
    const isComposing = mode.type === "writing" && mode.position === position;
    return (
      (discussion || isComposing) && (
        <div key={position} data-position={position}>
          <DiscussionView discussion={discussion} lines={[line]} isComposing={isComposing} />
        </div>
      )
    );
  });
  return (
    <>
      {hasActions && (
        <div class="plan-actions">
          <LineActions />
        </div>
      )}
      {discussions}
    </>
  );
}

/** The files of a diff by folder, or the headings of a document. Only the entries that show are drawn. */
import { isOpen } from "@cueloop/review";
import { printableLine } from "@cueloop/schema";
import { aboutShown, baseName, changedLineCounts, viewedPathsIn } from "@cueloop/view-model/internal";
import {
  entriesOf,
  type ListEntry,
  READING,
  sectionIndex,
  withDisplay,
} from "@cueloop/view-model/internal/screen";
import { useSignal } from "@preact/signals";
import {
  Check,
  ChevronDown,
  ChevronRight,
  File,
  FileMinus,
  FilePlus,
  FileSymlink,
  MessageSquare,
} from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { isPhone } from "../ui/is-phone.ts";
import { useReview } from "./review.ts";
import { LineCounts, STATUS_TONES } from "./rows/file-heading.tsx";
import { type TreeRow, treeRows } from "./tree-rows.ts";

const ICONS = {
  added: FilePlus,
  deleted: FileMinus,
  renamed: FileSymlink,
  copied: FileSymlink,
  modified: File,
};
const SPARE_ROWS = 10;

export function FileTree({ onChosen }: { onChosen?: () => void }) {
  const review = useReview();
  const { state, scroller } = review;
  const { sections, content, display, mode } = state;
  const closed = useSignal<ReadonlySet<string>>(new Set());
  const firstShown = useSignal(0);
  const list = useRef<HTMLElement>(null);
  const filter = useRef<HTMLInputElement>(null);
  const rowPx = isPhone.value ? 44 : 30;
  const rows = useMemo(
    () => treeRows(entriesOf(state, "outline"), closed.value),
    [sections, closed.value, content.isDiff || state.cursor],
  );
  const topSection = Math.max(1, scroller.topSection.value);
  const current = rows.findIndex(({ entry }) =>
    entry?.subject.type === "file"
      ? sectionIndex(entry.subject.section.start) === topSection
      : entry?.current,
  );

  useEffect(() => {
    if (!list.current || current < 0) return;
    const { scrollTop, clientHeight } = list.current;
    list.current.scrollTop = Math.min(
      Math.max(0, current - 1) * rowPx,
      Math.max(scrollTop, (current + 2) * rowPx - clientHeight),
    );
  }, [topSection]);
  useLayoutEffect(() => {
    if (mode.type === "filtering") filter.current?.focus();
  }, [mode.type]);

  function choose({ entry, folder = "" }: TreeRow) {
    if (!entry) {
      const next = new Set(closed.value);
      if (!next.delete(folder)) next.add(folder);
      return void (closed.value = next);
    }
    review.isPointing.value = false;
    review.act((now) => entry.choose(now));
    onChosen?.();
    scroller.element?.focus({ preventScroll: true });
  }
  const setFilter = (text: string) => review.set((now) => withDisplay(now, { filter: text }));
  function onFilterKey({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLElement }) {
    if (key === "Escape") setFilter("");
    if (key === "Escape" || key === "Enter") currentTarget.blur();
  }

  const from = Math.max(0, Math.min(firstShown.value, rows.length) - SPARE_ROWS);
  const shown = rows.slice(from, from + Math.ceil(innerHeight / rowPx) + 2 * SPARE_ROWS);
  return (
    <div class="file-tree">
      {content.isDiff && (
        <input
          ref={filter}
          class="field"
          aria-label="Filter the files"
          placeholder="Filter files"
          title="A word that starts with ! leaves files out"
          value={display.filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
          onKeyDown={onFilterKey}
          onBlur={() =>
            review.set((now) => (now.mode.type === "filtering" ? { ...now, mode: READING } : now))
          }
        />
      )}
      <nav
        ref={list}
        aria-label={content.isDiff ? "Files" : "Outline"}
        onScroll={({ currentTarget }) => (firstShown.value = Math.floor(currentTarget.scrollTop / rowPx))}
      >
        <ul style={{ height: `${rows.length * rowPx}px`, paddingTop: `${from * rowPx}px` }}>
          {shown.map((row, index) => (
            <li key={from + index}>
              <button
                style={{ height: `${rowPx}px`, "--depth": row.depth }}
                aria-current={from + index === current}
                aria-expanded={row.entry ? undefined : !closed.value.has(row.folder ?? "")}
                title={printableLine(row.entry?.text ?? row.name)}
                onClick={() => choose(row)}
              >
                {!row.entry && (closed.value.has(row.folder ?? "") ? <ChevronRight /> : <ChevronDown />)}
                {row.entry?.subject.type === "file" ? (
                  <FileLabel subject={row.entry.subject} />
                ) : (
                  <span class="truncate">{printableLine(row.name)}</span>
                )}
              </button>
            </li>
          ))}
        </ul>
      </nav>
    </div>
  );
}

function FileLabel({ subject: { file, section } }: { subject: ListEntry["subject"] & { type: "file" } }) {
  const { thread, content } = useReview().state;
  const status = file.patch?.().status ?? "modified";
  const isViewed = viewedPathsIn(thread, content).includes(file.path);
  const Icon = isViewed ? Check : ICONS[status];
  const comments = section.discussion.comments.filter(isOpen).length;
  return (
    <>
      <Icon
        class={`tone-${isViewed ? "added" : STATUS_TONES[status]}`}
        role="img"
        aria-label={isViewed ? "viewed" : status}
      />
      <span class={isViewed || file.unchanged ? "truncate tone-faint" : "truncate"}>
        {printableLine(baseName(file.path))}
      </span>
      {aboutShown(thread, content)?.shared.includes(file.path) && (
        <span class="badge tone-warning">shared</span>
      )}
      {comments > 0 && (
        <span class="comment-count tone-accent">
          <MessageSquare role="img" aria-label="comments" />
          {comments}
        </span>
      )}
      <LineCounts {...changedLineCounts(file, content.scope)} />
    </>
  );
}

/** The bars around the review: its title, its tools, and on a phone the actions under the thumb. */
import { groupComments } from "@cueloop/review";
import { printableLine } from "@cueloop/schema";
import { machineOfId } from "@cueloop/schema/internal";
import {
  agentName,
  baseName,
  branchName,
  changedLineCounts,
  describeChecks,
  plural,
  viewedPathsIn,
} from "@cueloop/view-model/internal";
import { layoutOf, type ReviewState } from "@cueloop/view-model/internal/screen";
import {
  ArrowLeft,
  Columns2,
  ListTree,
  MessageSquare,
  PanelLeft,
  Search,
  SlidersHorizontal,
  Undo2,
} from "lucide-preact";
import { useMemo } from "preact/hooks";
import { goBack } from "../router.ts";
import { isPhone } from "../ui/is-phone.ts";
import { Composer } from "./comments/composer.tsx";
import { useReview } from "./review.ts";
import { LineCounts } from "./rows/file-heading.tsx";
import { LineActions } from "./rows/line-actions.tsx";
import { ScopePicker } from "./scope-picker.tsx";
import { renderedBodyOf } from "./slots.tsx";

const hasOutline = ({ content }: ReviewState) =>
  content.isDiff ? content.files.length > 0 : content.headings.length > 1;

export function TitleBar() {
  const { thread } = useReview().state;
  const { id, title, workspace, revision, agent, awaited } = thread;
  const facts = [
    machineOfId(id),
    baseName(workspace.repoRoot),
    branchName(workspace),
    `round ${revision}`,
    agent && `to ${agentName(agent)}`,
  ];
  return (
    <header class="title-bar">
      <button class="button quiet icon" aria-label="Back" onClick={goBack}>
        <ArrowLeft />
      </button>
      <div>
        <h1 class="truncate">{printableLine(title)}</h1>
        <p class="truncate">{printableLine(facts.filter(Boolean).join(" · "))}</p>
      </div>
      {awaited && !thread.message && <span class="badge tone-accent">agent waiting</span>}
      {!isPhone.value && <VerdictButton />}
    </header>
  );
}

function VerdictButton() {
  const review = useReview();
  const { thread, connection } = review.state;
  const count = thread.message ? (thread.unsentComments ?? 0) : thread.openComments;
  return (
    <button
      class={thread.message && count === 0 ? "button" : "button primary"}
      disabled={connection === "deleted"}
      onClick={() => review.act("submit")}
    >
      {thread.message ? "Follow up" : "Finish review"}
      {count > 0 && <span class="count">{count}</span>}
    </button>
  );
}

function Totals() {
  const { thread, content, sections, display } = useReview().state;
  const files = useMemo(() => content.files.filter(({ unchanged }) => !unchanged), [content]);
  const counts = useMemo(() => files.map((file) => changedLineCounts(file, content.scope)), [files]);
  const total = (kind: "added" | "removed") => counts.reduce((sum, own) => sum + own[kind], 0);
  const viewedPaths = new Set(viewedPathsIn(thread, content));
  const viewed = files.filter(({ path }) => viewedPaths.has(path)).length;
  return (
    <p class="totals">
      {content.isDiff && files.length > 0 && (
        <>
          <span>{viewed > 0 ? `${viewed} of ${files.length} viewed` : plural(files.length, "file")}</span>
          <LineCounts added={total("added")} removed={total("removed")} />
        </>
      )}
      {display.filter && (
        <span class="badge tone-warning">filtered to {plural(sections.length - 1, "file")}</span>
      )}
      {content.isDiff && !display.whitespace && <span class="badge tone-warning">whitespace hidden</span>}
    </p>
  );
}

export function Toolbar() {
  const review = useReview();
  const { state } = review;
  const { split, listWidth } = layoutOf(state);
  const isWide = !isPhone.value;
  return (
    <div class="toolbar">
      {isWide && hasOutline(state) && (
        <button
          class="button quiet icon"
          aria-label="Sidebar"
          title="Sidebar"
          aria-expanded={listWidth > 0}
          onClick={() => review.act("sidebar")}
        >
          <PanelLeft />
        </button>
      )}
      <ScopePicker />
      {renderedBodyOf(state) && (
        <div class="switch" role="group" aria-label="Form">
          {[false, true].map((source) => (
            <button
              key={source}
              class="button quiet small"
              aria-pressed={state.display.source === source}
              onClick={() => state.display.source !== source && review.act("source")}
            >
              {source ? "Source" : "Rendered"}
            </button>
          ))}
        </div>
      )}
      <Totals />
      <ChecksButton />
      {isWide && (
        <>
          <UndoButton />
          <CommentsButton />
          <button
            class="button quiet icon"
            aria-label="Search"
            title="Search"
            onClick={() => review.act("search")}
          >
            <Search />
          </button>
          {state.content.isDiff && (
            <button
              class="button quiet icon"
              aria-label="Side by side"
              title="Side by side"
              aria-pressed={split}
              onClick={() => review.act("split")}
            >
              <Columns2 />
            </button>
          )}
          <OptionsButton />
        </>
      )}
    </div>
  );
}

function ChecksButton() {
  const review = useReview();
  const status = describeChecks(review.state.thread.checks);
  if (!status) return null;
  return (
    <button
      class="button quiet small checks"
      title="The checks and their output"
      onClick={() => review.act("checks")}
    >
      <span class={`badge tone-${status.tone}`}>
        <span aria-hidden="true">{status.mark}</span>
        <span class="truncate">{printableLine(status.words)}</span>
      </span>
    </button>
  );
}

function UndoButton() {
  const review = useReview();
  if (review.state.undo.length === 0 || review.state.thread.message) return null;
  return (
    <button class="button quiet icon" aria-label="Undo" title="Undo" onClick={() => review.act("undo")}>
      <Undo2 />
    </button>
  );
}

function CommentsButton() {
  const review = useReview();
  const { annotations } = review.state.thread;
  const count = useMemo(() => groupComments(annotations).length, [annotations]);
  return (
    <button
      class={count > 0 ? "button quiet" : "button quiet icon"}
      aria-label={`Comments: ${count}`}
      title="All comments"
      onClick={() => review.act("annotations")}
    >
      <MessageSquare />
      {count > 0 && count}
    </button>
  );
}

function OptionsButton() {
  const review = useReview();
  return (
    <button
      class="button quiet icon"
      aria-label="More"
      title="More"
      onClick={() => (review.sheet.value = { type: "options" })}
    >
      <SlidersHorizontal />
    </button>
  );
}

export function BottomBar() {
  const review = useReview();
  const { state } = review;
  const { mode, content } = state;
  if (mode.type === "writing")
    return (
      <div class="bottom-bar">
        <Composer key={mode.draftKey} />
      </div>
    );
  return (
    <div class="bottom-bar">
      {review.isPointing.value ? (
        <LineActions />
      ) : (
        <div class="bottom-actions">
          {hasOutline(state) && (
            <button
              class="button quiet icon"
              aria-label={content.isDiff ? "Files" : "Outline"}
              onClick={() => (review.sheet.value = { type: "files" })}
            >
              <ListTree />
            </button>
          )}
          <CommentsButton />
          <OptionsButton />
          <UndoButton />
          <VerdictButton />
        </div>
      )}
    </div>
  );
}

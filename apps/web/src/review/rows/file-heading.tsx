/** A file's heading, which stays at the top while its lines scroll by. */
import { printableLine } from "@cueloop/schema";
import { baseName, type ReviewFile, showsCurrentDiff, viewedPathsIn } from "@cueloop/view-model/internal";
import {
  landingPosition,
  type ReviewAction,
  type ReviewState,
  type Section,
} from "@cueloop/view-model/internal/screen";
import {
  Check,
  ChevronDown,
  ChevronRight,
  Eye,
  FoldVertical,
  MessageSquarePlus,
  UnfoldVertical,
} from "lucide-preact";
import { isPhone } from "../../ui/is-phone.ts";
import { useReview } from "../review.ts";
import { at } from "./pointer.ts";

export const STATUS_TONES = {
  added: "added",
  deleted: "removed",
  renamed: "warning",
  copied: "warning",
  modified: "faint",
};

export function LineCounts({ added, removed }: { added: number; removed: number }) {
  return (
    <span class="line-counts">
      {added > 0 && <span class="tone-added">+{added}</span>}
      {removed > 0 && <span class="tone-removed">−{removed}</span>}
    </span>
  );
}

export function FileHeading({
  state,
  section,
  file,
}: {
  state: ReviewState;
  section: Section;
  file: ReviewFile;
}) {
  const review = useReview();
  const { thread, content, display } = state;
  const layout = section.layout();
  const path = printableLine(file.path);
  const name = baseName(path);
  const status = file.patch?.().status ?? "modified";
  const isViewed = viewedPathsIn(thread, content).includes(file.path);
  const isWhole = display.opened.get(file.path)?.some(([, to]) => to === Infinity) ?? false;
  const hasMore = isWhole || !file.body().whole || layout.items.some(({ kind }) => kind === "gap");
  const act = (action: ReviewAction) => () => {
    review.isPointing.value = false;
    review.act(at(landingPosition(section)), action);
  };
  return (
    <header class="file-heading">
      {content.isDiff && (
        <button
          class="button quiet icon"
          aria-label={`Fold ${path}`}
          aria-expanded={!layout.folded}
          onClick={act("fold")}
        >
          {layout.folded ? <ChevronRight /> : <ChevronDown />}
        </button>
      )}
      <h2 title={path}>
        {content.isDiff && <span class="truncate">{path.slice(0, -name.length)}</span>}
        <strong class="truncate">{name}</strong>
      </h2>
      {status !== "modified" && <span class={`badge tone-${STATUS_TONES[status]}`}>{status}</span>}
      <LineCounts added={layout.added} removed={layout.removed} />
      {hasMore && (
        <button
          class="button quiet icon"
          aria-label="Show the whole file"
          title="Show the whole file"
          aria-pressed={isWhole}
          onClick={act("whole_file")}
        >
          {isWhole ? <FoldVertical /> : <UnfoldVertical />}
        </button>
      )}
      <button
        class="button quiet icon"
        aria-label={`Comment on ${path}`}
        title="Comment on the file"
        onClick={act("comment_file")}
      >
        <MessageSquarePlus />
      </button>
      {content.isDiff && showsCurrentDiff(content) && (
        <button
          class="button quiet small viewed"
          role="checkbox"
          aria-checked={isViewed}
          aria-label={`Viewed ${path}`}
          disabled={thread.status !== "pending"}
          onClick={act("viewed")}
        >
          {isPhone.value && !isViewed ? (
            <Eye class="tone-faint" />
          ) : (
            <span class="tick">{isViewed && <Check />}</span>
          )}
          <span class="desktop-only">Viewed</span>
        </button>
      )}
    </header>
  );
}

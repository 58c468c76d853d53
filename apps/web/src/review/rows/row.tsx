/** One item of a file, with whatever has been said about it. */
import { printable } from "@cueloop/schema";
import {
  aboutShown,
  imageSides,
  isStruckOut,
  type LayoutItem,
  linesOf,
  plural,
  SHARED_FILE,
} from "@cueloop/view-model/internal";
import { discussionAt, type ReviewState, type Section } from "@cueloop/view-model/internal/screen";
import { ArrowDownFromLine, ArrowUpFromLine, UnfoldVertical } from "lucide-preact";
import { DiscussionView } from "../comments/discussion.tsx";
import { useReview } from "../review.ts";
import { RoundNotes } from "../round-notes.tsx";
import { FileBodySlot } from "../slots.tsx";
import { LineActions } from "./line-actions.tsx";
import { LineRow } from "./line-row.tsx";
import { at } from "./pointer.ts";
import { isPhone } from "../../ui/is-phone.ts";

const EXPAND_LINES = 20;

interface Props {
  state: ReviewState;
  section: Section;
  position: number;
  item: LayoutItem;
  /** Counts the row's syntax marks, so that it is drawn again when they arrive. */
  colours: number;
}

/** Since it reads a signal, a row is drawn again only when its props change, and so not for scrolling. */
export function Row({ state, section, position, item }: Props) {
  const review = useReview();
  const { mode, cursor, sections } = state;
  const hasActions =
    !isPhone.value &&
    position === cursor &&
    item.kind === "line" &&
    mode.type === "reading" &&
    review.isPointing.value;
  const own = { state, section, position };
  return (
    <div class={`row ${item.kind}-row`} data-position={position}>
      {item.kind === "line" && <LineRow {...own} item={item} />}
      {item.kind === "gap" && <Gap {...own} item={item} />}
      {item.kind === "note" && <Note {...own} text={item.text} />}
      {item.kind === "title" && (section.file ? <FileFacts {...own} /> : <RoundNotes />)}
      {hasActions && <LineActions />}
      <DiscussionView
        discussion={discussionAt(sections, position)}
        lines={linesOf(item)}
        isComposing={mode.type === "writing" && mode.position === position}
      />
    </div>
  );
}

type Own = Pick<Props, "state" | "section" | "position">;

function FileFacts({ state: { thread, content }, section }: Own) {
  const { file } = section;
  if (!file) return null;
  const isShared = aboutShown(thread, content)?.shared.includes(file.path);
  const obvious = ["new", "deleted", ...(imageSides(file, content.scope).length > 0 ? ["binary"] : [])];
  const facts = [
    ...file.body().facts.filter((fact) => !obvious.includes(fact)),
    ...(isShared ? [SHARED_FILE] : []),
  ];
  return (
    <>
      {facts.length > 0 && <p class="file-facts">{printable(facts.join(" · "))}</p>}
      {!section.layout().folded && <FileBodySlot file={file} />}
    </>
  );
}

function Gap({ section, item: { range, name } }: Own & { item: LayoutItem & { kind: "gap" } }) {
  const review = useReview();
  const [from, to] = range;
  const count = to - from + 1;
  const open = (first: number, last: number) => () =>
    review.run((state) => ({
      state,
      effect: { type: "open-lines", path: section.file?.path ?? "", ranges: [[first, last]] },
    }));
  return (
    <div class="gap">
      {count > EXPAND_LINES && from > 1 && (
        <button
          aria-label={`Show the next ${EXPAND_LINES} lines`}
          title={`Show the next ${EXPAND_LINES} lines`}
          onClick={open(from, from + EXPAND_LINES - 1)}
        >
          <ArrowDownFromLine />
        </button>
      )}
      {count > EXPAND_LINES && (
        <button
          aria-label={`Show the previous ${EXPAND_LINES} lines`}
          title={`Show the previous ${EXPAND_LINES} lines`}
          onClick={open(to - EXPAND_LINES + 1, to)}
        >
          <ArrowUpFromLine />
        </button>
      )}
      <button class="all" onClick={open(from, to)}>
        <UnfoldVertical />
        {plural(count, "unchanged line")}
      </button>
      {name && <code class="truncate">{printable(name)}</code>}
    </div>
  );
}

function Note({ state, section, position, text }: Own & { text: string }) {
  const review = useReview();
  const { file } = section;
  const isRejected =
    state.content.scope.type === "whole" && isStruckOut(file, undefined, state.thread.curation);
  // A file without lines, such as a binary, has none to select, and is rejected whole.
  const canReject =
    state.content.scope.type === "whole" &&
    state.thread.status === "pending" &&
    file?.patch?.().hunks.length === 0;
  return (
    <div class={`note ${position === state.cursor && file ? "cursor" : ""}`}>
      <span class={isRejected ? "tone-removed" : ""}>{isRejected ? "rejected" : text}</span>
      {canReject && (
        <button class="button quiet small" onClick={() => review.act(at(position), "cut")}>
          {isRejected ? "Restore" : "Reject"}
        </button>
      )}
      {section.layout().folded && (
        <button class="button quiet small" onClick={() => review.act(at(position), "fold")}>
          Show
        </button>
      )}
    </div>
  );
}

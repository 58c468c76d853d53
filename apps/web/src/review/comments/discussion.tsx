/** What has been said at one place: the notes of checks and critics, comments, drafts, and the open text box. */
import { printable } from "@cueloop/schema";
import type { Discussion, Line } from "@cueloop/view-model/internal";
import { isPhone } from "../../ui/is-phone.ts";
import { TwoTapButton } from "../../ui/two-tap-button.tsx";
import { useReview } from "../review.ts";
import { openTextBox } from "@cueloop/view-model/internal/screen";
import { CommentCard } from "./comment-card.tsx";
import { Composer } from "./composer.tsx";
import { NoteCard } from "./note-card.tsx";
import "./comments.css";

interface Props {
  discussion: Discussion | undefined;
  /** The lines that it stands under. Without any, each comment shows its quote. */
  lines?: Line[];
  /** True if the open text box belongs here. A phone has its text box at the bottom of the page instead. */
  isComposing?: boolean;
}

export function DiscussionView({ discussion, lines = [], isComposing = false }: Props) {
  const { comments = [], drafts = [], notes = [] } = discussion ?? {};
  if (!isComposing && comments.length + drafts.length + notes.length === 0) return null;
  return <Cards {...{ comments, drafts, notes, lines, isComposing }} />;
}

function Cards({
  comments,
  drafts,
  notes,
  lines,
  isComposing,
}: Discussion & { lines: Line[]; isComposing: boolean }) {
  const { mode } = useReview().state;
  const writing = mode.type === "writing" ? mode : undefined;
  const aboutId = writing && "id" in writing.target ? writing.target.id : undefined;
  const isInComment = comments.some(({ root, replies }) =>
    [root, ...replies].some(({ id }) => id === aboutId),
  );
  return (
    <div class="discussion">
      {notes.map((note) => (
        <NoteCard key={note.id} note={note} isOnItsLine={lines.length > 0} />
      ))}
      {comments.map((comment) => (
        <CommentCard key={comment.root.id} comment={comment} lines={lines} />
      ))}
      {drafts.map((draft) => draft.key !== writing?.draftKey && <DraftCard key={draft.key} draft={draft} />)}
      {isComposing && !isInComment && !isPhone.value && (
        <div class="card">
          <Composer key={writing?.draftKey} />
        </div>
      )}
    </div>
  );
}

function DraftCard({ draft: { key, body, target, orphaned } }: { draft: Discussion["drafts"][number] }) {
  const review = useReview();
  function resume({ currentTarget }: { currentTarget: HTMLElement }) {
    const position = currentTarget.closest<HTMLElement>("[data-position]")?.dataset.position;
    // The line of an orphaned draft has gone, so it becomes a comment on its file.
    const own =
      orphaned && target.type === "comment" && target.location
        ? { type: target.type, location: { path: target.location.path, side: "new" as const } }
        : target;
    review.act((state) => openTextBox(state, own, Number(position ?? state.cursor), { draftKey: key }));
  }
  const discard = () =>
    review.act((state) => ({ state, effect: { type: "keep-draft", draft: { key, body: "" } } }));
  return (
    <article class="card draft" aria-label="Draft">
      <div class="card-part">
        <header>
          <span class="badge tone-warning">draft</span>
          <span class="card-facts">{orphaned && "Its line has gone"}</span>
          <TwoTapButton class="quiet small danger" confirmLabel="Discard it?" onConfirm={discard}>
            Discard
          </TwoTapButton>
          <button class="button small" onClick={resume}>
            Continue
          </button>
        </header>
        <div class="comment-text">{printable(body)}</div>
      </div>
    </article>
  );
}

/** A comment with its replies. */
import { type Comment, isOpen, suggestionIn } from "@cueloop/review";
import { type Annotation, printable, printableLine } from "@cueloop/schema";
import { PASSED_ON_KIND } from "@cueloop/schema/internal";
import {
  age,
  authorLabel,
  changedWords,
  isSent,
  type Line,
  withoutSuggestion,
} from "@cueloop/view-model/internal";
import { annotationFacts, type ReviewAction } from "@cueloop/view-model/internal/screen";
import { Bot, Pencil, Reply, Trash2, User } from "lucide-preact";
import { isPhone } from "../../ui/is-phone.ts";
import { useReview } from "../review.ts";
import { MarkedText } from "../syntax/marked-text.tsx";
import { CommentText, TypedText } from "./comment-text.tsx";
import { Composer, quoted } from "./composer.tsx";

interface Props {
  comment: Comment;
  lines: Line[];
}

export function CommentCard({ comment, lines }: Props) {
  const { mode } = useReview().state;
  const annotations = [comment.root, ...comment.replies];
  const target = mode.type === "writing" && !isPhone.value ? mode.target : undefined;
  const isReplying = target?.type === "reply" && annotations.some(({ id }) => id === target.id);
  return (
    <article class={isOpen(comment) ? "card open" : "card"} aria-label="Comment">
      {annotations.map((annotation) =>
        target?.type === "edit" && target.id === annotation.id ? (
          <Composer key="edit" />
        ) : (
          <AnnotationView key={annotation.id} {...{ annotation, comment, lines }} />
        ),
      )}
      {isReplying && <Composer key="reply" />}
    </article>
  );
}

function AnnotationView({ annotation, comment, lines }: Props & { annotation: Annotation }) {
  const review = useReview();
  const { state } = review;
  const { thread, content, focusedId, mode } = state;
  const { id, body, anchor, author, kind, createdAt } = annotation;
  const { tags, showsQuote } = annotationFacts(annotation, comment, state, lines, quoted);
  const suggestion = suggestionIn(body);
  const isOwn = author === undefined && kind !== "note";
  const Text = kind === PASSED_ON_KIND ? TypedText : CommentText;
  const canAct = content.scope.type !== "round" && state.connection !== "deleted";
  const canChange = canAct && !isSent(thread, annotation);
  const act = (action: ReviewAction) => () => review.act((now) => ({ ...now, focusedId: id }), action);
  return (
    <div class="card-part" data-wanted={id === focusedId && mode.type !== "writing" ? "" : undefined}>
      <header>
        <span class={`avatar tone-${isOwn ? "accent" : "added"}`}>{isOwn ? <User /> : <Bot />}</span>
        <strong class="truncate">{printableLine(authorLabel(annotation, thread))}</strong>
        <span class="card-facts">
          <time dateTime={createdAt} title={new Date(createdAt).toLocaleString()}>
            {Date.now() - Date.parse(createdAt) < 60_000 ? "now" : `${age(createdAt, Date.now())} ago`}
          </time>
          {tags.map((tag) => (
            <span key={tag} class="tag">
              {printableLine(tag)}
            </span>
          ))}
        </span>
        {canChange && isOwn && (
          <button class="button quiet small icon" aria-label="Edit" title="Edit" onClick={act("edit")}>
            <Pencil />
          </button>
        )}
        {canChange && (
          <button
            class="button quiet small icon"
            aria-label="Delete"
            title="Delete"
            onClick={act("delete_annotation")}
          >
            <Trash2 />
          </button>
        )}
        {canAct && annotation === (comment.replies.at(-1) ?? comment.root) && (
          <button class="button quiet small icon" aria-label="Reply" title="Reply" onClick={act("reply")}>
            <Reply />
          </button>
        )}
      </header>
      {showsQuote && <blockquote>{printable(anchor.quote)}</blockquote>}
      <Text text={suggestion === undefined ? body : withoutSuggestion(body)} />
      {suggestion !== undefined && <Suggestion before={anchor.quote} after={suggestion} />}
    </div>
  );
}

function Suggestion({ before, after }: { before: string; after: string }) {
  return (
    <figure class="suggestion">
      <figcaption>{after === "" ? "Suggested removal" : "Suggested change"}</figcaption>
      <del>
        <MarkedText text={before} marks={changedWords(before, after, "removedWord")} />
      </del>
      {after !== "" && (
        <ins>
          <MarkedText text={after} marks={changedWords(after, before, "addedWord")} />
        </ins>
      )}
    </figure>
  );
}

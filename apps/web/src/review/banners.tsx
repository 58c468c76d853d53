/** What the person must know before reading on: that the diff is out of date, has its verdict, or was deleted. */
import { printable } from "@cueloop/schema";
import { deliveryStatus, OUTCOME_WORDS, plural } from "@cueloop/view-model/internal";
import { staleWarning } from "@cueloop/view-model/internal/screen";
import { Notice } from "../ui/notice.tsx";
import { useReview } from "./review.ts";
import { UnsentWords } from "./unsent-words.tsx";

export function Banners() {
  const review = useReview();
  const { thread, content, connection } = review.state;
  if (connection === "deleted")
    return (
      <div class="banners">
        <Notice>
          This review was deleted. It can be read until you leave this page, and nothing more can be sent.
        </Notice>
        <UnsentWords drafts={review.localDrafts} />
      </div>
    );
  const stale = staleWarning(thread);
  return (
    <div class="banners">
      {stale && <Notice>{printable(stale)}</Notice>}
      {content.scope.type === "round" ? (
        <Notice tone="accent">This is an earlier round, which is only for reading.</Notice>
      ) : (
        <VerdictBanner />
      )}
    </div>
  );
}

function VerdictBanner() {
  const review = useReview();
  const { thread } = review.state;
  const { message, unsentComments } = thread;
  if (!message) return null;
  const { tone, sentence } = deliveryStatus(thread);
  const details = (
    <button class="button small" onClick={() => review.act("agent")}>
      Delivery
    </button>
  );
  return (
    <Notice tone={tone === "faint" || tone === "removed" ? "warning" : tone} action={details}>
      <strong class="outcome">{OUTCOME_WORDS[message.outcome]}.</strong> {printable(sentence)}
      {unsentComments !== undefined && ` ${plural(unsentComments, "new comment")} not sent yet.`}
    </Notice>
  );
}

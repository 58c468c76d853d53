import { useMemo } from "preact/hooks";
import { LocalDrafts } from "../review/local-drafts.ts";
import { DraftBox } from "../ui/draft-box.tsx";
import { draftKeys, draftOf } from "../ui/drafts.ts";

/** Shows what the person has typed and not sent, on a page that cannot show the place where it was typed. */
export function KeptDrafts({ about = "" }: { about?: string }) {
  const keys = useMemo(() => draftKeys().filter((key) => key.includes(about)), [about]);
  const drafts = keys.flatMap((key, index) => {
    // The comments of one review are stored together.
    const threadId = /^review (.+)/.exec(key)?.[1];
    if (threadId === undefined)
      return <DraftBox key={key} draft={draftOf(key)} label={`Draft ${index + 1}`} />;
    return new LocalDrafts(threadId)
      .list()
      .flatMap((draft) => (draft.body === "" ? [] : <p key={key + draft.key}>{draft.body}</p>));
  });
  if (drafts.length === 0) return null;
  return (
    <section class="kept-drafts stack">
      <h3>Typed, and not sent yet</h3>
      {drafts}
    </section>
  );
}

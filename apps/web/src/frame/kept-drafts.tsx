import { draftKeys, draftOf } from "../ui/drafts.ts";
import { DraftBox } from "../ui/draft-box.tsx";
import { useMemo } from "preact/hooks";

/** Shows what the person has typed and not sent, on a page that cannot show the place where it was typed. */
export function KeptDrafts({ about = "" }: { about?: string }) {
  const keys = useMemo(() => draftKeys().filter((key) => key.includes(about)), [about]);
  if (keys.length === 0) return null;
  return (
    <section class="kept-drafts stack">
      <h3>Typed, and not sent yet</h3>
      {keys.map((key, index) => (
        <DraftBox key={key} draft={draftOf(key)} label={`Draft ${index + 1}`} />
      ))}
    </section>
  );
}

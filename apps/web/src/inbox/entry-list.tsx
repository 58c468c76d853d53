import { groupInbox } from "@cueloop/view-model/internal";
import { useSignal } from "@preact/signals";
import { Inbox, SearchX } from "lucide-preact";
import { isPhone } from "../ui/is-phone.ts";
import { MessagePage } from "../ui/message-page.tsx";
import { currentId } from "./cursor.ts";
import { EntryRow } from "./entry-row.tsx";
import { entries, filter, idOf, isLoaded, shown } from "./store.ts";

/** A long history is rendered this many rows at a time. */
const PAGE_ROWS = 100;

export function EntryList() {
  const limit = useSignal(PAGE_ROWS);
  const all = shown.value;
  if (all.length === 0) return <EmptyList />;
  const currentIndex = isPhone.value ? -1 : all.findIndex((entry) => idOf(entry) === currentId.value);
  const rendered = all.slice(0, Math.max(limit.value, currentIndex + 1));
  const dismissed = filter.value === "" ? entries.value.filter(({ isDismissed }) => isDismissed).length : 0;
  return (
    <>
      {groupInbox(rendered).map(({ title, entries: group }) => (
        <section key={title} aria-label={title}>
          <h2>{title}</h2>
          <ul>
            {group.map((entry) => (
              <EntryRow key={entry.key} entry={entry} isCurrent={entry === all[currentIndex]} />
            ))}
          </ul>
        </section>
      ))}
      {rendered.length < all.length && (
        <button class="button quiet more" onClick={() => (limit.value = rendered.length + PAGE_ROWS)}>
          Show more ({all.length - rendered.length} left)
        </button>
      )}
      {dismissed > 0 && <ShowDismissed label={`Show ${dismissed} dismissed`} />}
    </>
  );
}

function ShowDismissed({ label }: { label: string }) {
  return (
    <button class="button quiet more" onClick={() => (filter.value = "dismissed")}>
      {label}
    </button>
  );
}

function EmptyList() {
  if (!isLoaded.value) return <p class="more">Looking for agents…</p>;
  if (filter.value.trim() !== "")
    return (
      <MessagePage icon={SearchX} title="Nothing matches">
        <button class="button" onClick={() => (filter.value = "")}>
          Clear the filter
        </button>
      </MessagePage>
    );
  if (entries.value.length > 0)
    return (
      <MessagePage icon={Inbox} title="Every row is dismissed">
        <ShowDismissed label="Show them" />
      </MessagePage>
    );
  return isPhone.value ? <Welcome /> : <p class="more">No agents and no reviews</p>;
}

export function Welcome() {
  return (
    <MessagePage icon={Inbox} title="Nothing needs you">
      <p>Start an agent in any terminal and it appears here.</p>
      <p>
        To review your own changes, run <code>cueloop diff</code> in a repository. To let agents ask for
        reviews, run <code>cueloop setup</code> once.
      </p>
    </MessagePage>
  );
}

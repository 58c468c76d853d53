import { groupInbox } from "@cueloop/view-model/internal";
import { signal } from "@preact/signals";
import { Inbox, SearchX } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { isPhone } from "../ui/is-phone.ts";
import { MessagePage } from "../ui/message-page.tsx";
import { currentId } from "./cursor.ts";
import { EntryRow } from "./entry-row.tsx";
import { entries, filter, idOf, isLoaded, shown } from "./store.ts";

/** A long history is rendered this many rows at a time. */
const PAGE_ROWS = 100;

/** Returns the rows to render. When the cursor has left them, they are the page around it. */
function rangeWith(range: { from: number; to: number }, currentIndex: number, total: number) {
  const isLeft = currentIndex >= 0 && (currentIndex < range.from || currentIndex >= range.to);
  if (!isLeft && (range.from === 0 || range.from < total)) return range;
  const from = Math.max(0, currentIndex - PAGE_ROWS / 2);
  return { from, to: from + PAGE_ROWS };
}

/** It outlasts the list, so that Back returns to the same rows. */
const renderedRange = signal({ from: 0, to: PAGE_ROWS });

export function EntryList() {
  const all = shown.value;
  const currentIndex = isPhone.value ? -1 : all.findIndex((entry) => idOf(entry) === currentId.value);
  const range = rangeWith(renderedRange.value, currentIndex, all.length);
  useLayoutEffect(() => void (renderedRange.value = range), [range]);
  if (all.length === 0) return <EmptyList />;
  const { from, to } = range;
  const dismissed = filter.value === "" ? entries.value.filter(({ isDismissed }) => isDismissed).length : 0;
  return (
    <>
      {from > 0 && (
        <button
          class="button quiet more"
          onClick={() => (renderedRange.value = { from: Math.max(0, from - PAGE_ROWS), to })}
        >
          Show more ({from} above)
        </button>
      )}
      {groupInbox(all.slice(from, to)).map(({ title, entries: group }) => (
        <section key={title} aria-label={title}>
          <h2>{title}</h2>
          <ul>
            {group.map((entry) => (
              <EntryRow key={entry.key} entry={entry} isCurrent={entry === all[currentIndex]} />
            ))}
          </ul>
        </section>
      ))}
      {to < all.length && (
        <button
          class="button quiet more"
          onClick={() => (renderedRange.value = { from, to: to + PAGE_ROWS })}
        >
          Show more ({all.length - to} left)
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

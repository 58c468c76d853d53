import { describeWork, type InboxEntry } from "@cueloop/view-model/internal";
import { useEffect, useRef } from "preact/hooks";
import { pointAt } from "./cursor.ts";
import { Age, nameOf, placeOf, StateIcon, Words } from "./entry-parts.tsx";
import { pathOf } from "./store.ts";

export function EntryRow({ entry, isCurrent = false }: { entry: InboxEntry; isCurrent?: boolean }) {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (!isCurrent) return;
    link.current?.scrollIntoView({ block: "nearest" });
    // Enter opens the row that has the focus, so the focus must not stay behind on another.
    if (document.activeElement?.matches(".entry")) link.current?.focus();
  }, [isCurrent]);

  const { work = {}, isUnderAgent, isDismissed } = entry;
  const about = work.task ?? entry.note;
  const { changes } = describeWork(work, "brief");
  return (
    <li>
      <a
        ref={link}
        class={`entry ${isUnderAgent ? "under-agent" : ""}`}
        href={pathOf(entry)}
        aria-current={isCurrent || undefined}
        onClick={() => pointAt(entry)}
      >
        <StateIcon entry={entry} />
        <span class="entry-line">
          <strong class="truncate">{nameOf(entry)}</strong>
          {entry.unseen && <span class="unseen" role="img" aria-label="unseen" />}
          <Age since={entry.since} />
        </span>
        <span class="entry-line">
          <span class={`entry-state tone-${isDismissed ? "faint" : entry.tone}`}>
            {isDismissed ? "dismissed" : entry.state}
          </span>
          {!isUnderAgent && <span class="truncate tone-faint">{placeOf(entry)}</span>}
        </span>
        {(about !== "" || changes.length > 0) && (
          <span class="entry-line">
            <span class="truncate">{about}</span>
            <Words words={changes} />
          </span>
        )}
      </a>
    </li>
  );
}

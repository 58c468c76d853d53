import { describeWork, type InboxEntry, whyNotDismissed } from "@cueloop/view-model/internal";
import { Archive, ArchiveRestore, ChevronLeft, Pencil } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { goBack } from "../router.ts";
import { isPhone } from "../ui/is-phone.ts";
import { renaming, toggleDismissed } from "./actions.ts";
import { nameOf, placeOf, Words } from "./entry-parts.tsx";

export function DetailHeader({ entry, children }: { entry: InboxEntry; children?: ComponentChildren }) {
  const { item, isDismissed, work = {} } = entry;
  const Heading = isPhone.value ? "h1" : "h2";
  const canDismiss = item.type === "thread" ? !whyNotDismissed(item.thread) : entry.urgency !== "blocked";
  const dismissLabel = isDismissed ? "Bring back" : "Dismiss";
  return (
    <header class="detail-header">
      <button class="button quiet icon phone-only" aria-label="Back" onClick={goBack}>
        <ChevronLeft />
      </button>
      <div>
        <Heading class="truncate">{nameOf(entry)}</Heading>
        <p class="entry-line">
          <span class={`entry-state tone-${entry.tone}`} role="status">
            {entry.state}
          </span>
          <span class="truncate tone-faint">{placeOf(entry)}</span>
          {!isPhone.value && <Words words={describeWork(work, "full").context} />}
        </p>
      </div>
      {item.type !== "thread" && (
        <button
          class="button quiet icon"
          aria-label="Rename"
          title="Rename"
          onClick={() => (renaming.value = entry)}
        >
          <Pencil />
        </button>
      )}
      {(canDismiss || isDismissed) && (
        <button
          class="button quiet icon"
          aria-label={dismissLabel}
          title={dismissLabel}
          onClick={() => toggleDismissed(entry)}
        >
          {isDismissed ? <ArchiveRestore /> : <Archive />}
        </button>
      )}
      {children}
    </header>
  );
}

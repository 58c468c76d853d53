import { type InboxEntry, threadFacts } from "@cueloop/view-model/internal";
import type { ThreadSummary } from "@cueloop/schema";
import { Fragment } from "preact";
import { DetailHeader } from "./detail-header.tsx";
import { nowMs } from "./entry-parts.tsx";
import { pathOf } from "./store.ts";

/** Stands beside the list while the cursor is on a review. */
export function ThreadPreview({ entry, thread }: { entry: InboxEntry; thread: ThreadSummary }) {
  return (
    <>
      <DetailHeader entry={entry}>
        <a class="button primary" href={pathOf(entry)}>
          Open the review
        </a>
      </DetailHeader>
      <dl class="facts">
        {threadFacts(thread, nowMs.value).map(([name, fact], index) => (
          <Fragment key={index}>
            <dt>{name}</dt>
            <dd>{fact}</dd>
          </Fragment>
        ))}
      </dl>
    </>
  );
}

/** What the inbox's buttons and keys do to an entry. */
import { errorCode } from "@cueloop/schema";
import { DISMISSED_NOTICE, type InboxEntry, markSeen, setDismissed } from "@cueloop/view-model/internal";
import { signal } from "@preact/signals";
import { daemon } from "../connection/index.ts";
import { address, navigate } from "../router.ts";
import { reviewPath } from "../routes.ts";
import { errorText, showError, showToast } from "../ui/notice.tsx";
import { idOf } from "./store.ts";

export const isReadingChanges = signal(false);
/** The agent that is being given a name. */
export const renaming = signal<InboxEntry>();
/** Whether a wide window shows the entry under the cursor beside the list. */
export const isPreviewing = signal(true);
/** What a key of the inbox has asked a review to do as it opens. */
export const firstReviewAction = signal<{ id: string; action: "agent" | "checks" }>();

/** Opens the review that `cueloop diff --by` would open: of all that is not approved, or of one turn. */
export async function reviewChanges(entry: InboxEntry, turn?: number): Promise<void> {
  if (isReadingChanges.peek()) return;
  const agent = idOf(entry);
  const askedAt = address.peek().href;
  isReadingChanges.value = true;
  try {
    const { thread } = await daemon.call("session.openSource", {
      source: { kind: "agent", agent, turn },
      cwd: "/",
      bindTo: { type: "agent", agent },
      view: "summary",
    });
    if (address.peek().href === askedAt) navigate(reviewPath(thread.id));
    void markSeen(daemon, entry.item);
  } catch (error) {
    showToast(errorText(error), errorCode(error) === "nothing_to_review" ? "accent" : "error");
  } finally {
    isReadingChanges.value = false;
  }
}

export function toggleDismissed({ item, isDismissed }: InboxEntry): void {
  setDismissed(daemon, item, !isDismissed).then(() => isDismissed || showToast(DISMISSED_NOTICE), showError);
}

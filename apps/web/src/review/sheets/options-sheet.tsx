/** The actions and display options that have no button of their own. */
import type { ReviewAction } from "@cueloop/view-model/internal/screen";
import {
  Archive,
  ArchiveRestore,
  Keyboard,
  Link,
  type LucideIcon,
  MessageSquarePlus,
  Pencil,
  Search,
  Send,
} from "lucide-preact";
import { toggleDismissed } from "../../inbox/actions.ts";
import { entryWithId } from "../../inbox/store.ts";
import { isKeyHelpOpen } from "../../ui/keys.tsx";
import { showError, showToast } from "../../ui/notice.tsx";
import { Sheet } from "../../ui/sheet.tsx";
import { hasKeyboard } from "../comments/text-box.tsx";
import { useReview } from "../review.ts";

export function OptionsSheet({ onClose }: { onClose: () => void }) {
  const review = useReview();
  const { content, display, thread } = review.state;
  const row = entryWithId(thread.id);
  const item = (Icon: LucideIcon, label: string, run: ReviewAction | (() => unknown)) => (
    <button
      onClick={() => {
        onClose();
        // The sheet gives the focus back as it closes, and a text box that the action opens must get it after that.
        setTimeout(typeof run === "string" ? () => review.act(run) : run);
      }}
    >
      <Icon />
      {label}
    </button>
  );
  const option = (label: string, action: ReviewAction, isOn: boolean) => (
    <label>
      <input type="checkbox" checked={isOn} onChange={() => review.act(action)} />
      {label}
    </label>
  );
  const copyLink = () =>
    navigator.clipboard
      .writeText(location.href)
      .then(() => showToast("The link is copied.", "added"), showError);
  return (
    <Sheet title="More" class="options-sheet" onClose={onClose}>
      <div class="menu">
        {item(MessageSquarePlus, "Comment on the whole review", "comment_review")}
        {!content.isDiff && thread.status === "pending" && item(Pencil, "Edit the text", "edit_document")}
        {item(Search, "Search", "search")}
        {item(Send, "Where the feedback goes", "agent")}
        {item(Link, "Copy the link", copyLink)}
        {row?.isDismissed === false && item(Archive, "Dismiss from the inbox", () => toggleDismissed(row))}
        {row?.isDismissed && item(ArchiveRestore, "Bring back to the inbox", () => toggleDismissed(row))}
        {hasKeyboard() && item(Keyboard, "Keys", () => (isKeyHelpOpen.value = true))}
      </div>
      <div class="menu">
        {hasKeyboard() && option("Wrap long lines", "wrap", display.wrap)}
        {content.isDiff && option("Hide whitespace changes", "whitespace", !display.whitespace)}
      </div>
    </Sheet>
  );
}

import { errorCode } from "@cueloop/schema";
import { agentTitle, type InboxEntry, sendReply, whyNoReply } from "@cueloop/view-model/internal";
import { useSignal } from "@preact/signals";
import { SendHorizontal } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { daemon } from "../connection/index.ts";
import { idOf } from "../inbox/store.ts";
import { DraftBox } from "../ui/draft-box.tsx";
import { draftOf } from "../ui/drafts.ts";
import { errorText, Notice, showToast } from "../ui/notice.tsx";

/** The text leaves the box only when the agent has taken it. */
export function PromptBox({ entry }: { entry: InboxEntry }) {
  const draft = draftOf(`prompt:${idOf(entry)}`);
  const isSending = useSignal(false);
  const failure = useSignal<unknown>();
  const isEmpty = draft.value.trim() === "";
  const canSend = !isEmpty && !isSending.value && daemon.status.value.type === "connected";
  const obstacle = whyNoReply(entry);

  // A refusal is about the state that the agent was in. Any other failure may mean that the text has arrived, so it stays.
  useEffect(() => {
    if (errorCode(failure.value) === "refused") failure.value = undefined;
  }, [obstacle]);

  async function send(): Promise<void> {
    if (!canSend || isSending.value) return;
    const text = draft.value;
    isSending.value = true;
    failure.value = undefined;
    try {
      await sendReply(daemon, entry.item, text);
      // The person may have gone on typing.
      if (draft.value.startsWith(text)) draft.value = draft.value.slice(text.length).trimStart();
      showToast(`Sent to ${agentTitle(entry)}.`, "added");
    } catch (error) {
      failure.value = error;
    } finally {
      isSending.value = false;
    }
  }

  return (
    <>
      {!isEmpty && failure.value !== undefined && <Notice>{errorText(failure.value)}</Notice>}
      {!isEmpty && !failure.value && !isSending.value && obstacle && (
        <Notice tone="warning">{obstacle}</Notice>
      )}
      <div class="box-and-button">
        <DraftBox
          id="prompt"
          draft={draft}
          label="Prompt"
          placeholder="Send a prompt"
          onSubmit={() => void send()}
        />
        <button
          class="button primary icon"
          aria-label="Send"
          title="Send (Ctrl+Enter)"
          disabled={!canSend}
          onClick={() => void send()}
        >
          <SendHorizontal />
        </button>
      </div>
    </>
  );
}

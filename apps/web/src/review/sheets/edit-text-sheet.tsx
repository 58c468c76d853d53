/** Edits a document, in place of the terminal's editor. The edited text stays in this browser until it is stored. */
import { useSignal } from "@preact/signals";
import { draftOf } from "../../ui/drafts.ts";
import { errorText, Notice } from "../../ui/notice.tsx";
import { Sheet } from "../../ui/sheet.tsx";
import { TwoTapButton } from "../../ui/two-tap-button.tsx";
import { useReview } from "../review.ts";

interface Props {
  text: string;
  take: (edited: string) => Promise<void>;
  onClose: () => void;
}

export function EditTextSheet({ text, take, onClose }: Props) {
  const draft = draftOf(`document ${useReview().state.thread.id}`);
  const edited = useSignal(draft.peek() || text);
  const isResumed = useSignal(draft.peek() !== "");
  const failure = useSignal<string>();
  function finish() {
    draft.value = "";
    onClose();
  }
  // A text box turns every line ending into a line feed.
  const store = () =>
    take(text.includes("\r\n") ? edited.value.replace(/\r?\n/g, "\r\n") : edited.value).then(
      finish,
      (error: unknown) => (failure.value = `${errorText(error)} Your text is kept here.`),
    );
  return (
    <Sheet title="Edit the text" class="edit-text-sheet" onClose={onClose}>
      {isResumed.value && (
        <Notice tone="warning">
          These are edits that you had not stored. The text under review may have changed since.
        </Notice>
      )}
      <textarea
        class="field"
        aria-label="The text"
        autofocus
        value={edited.value}
        onInput={({ currentTarget }) => (draft.value = edited.value = currentTarget.value)}
      />
      {failure.value && <Notice>{failure.value}</Notice>}
      <footer>
        <TwoTapButton disabled={draft.value === ""} confirmLabel="Discard them?" onConfirm={finish}>
          Discard
        </TwoTapButton>
        <button class="button primary" onClick={() => void store()}>
          Store the edits
        </button>
      </footer>
    </Sheet>
  );
}

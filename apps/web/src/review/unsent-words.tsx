import { showError, showToast } from "../ui/notice.tsx";
import { TwoTapButton } from "../ui/two-tap-button.tsx";
import type { LocalDrafts } from "./local-drafts.ts";

/** Shows the drafts of a Thread that has gone, which only this browser has, until the person discards them. */
export function UnsentWords({ drafts }: { drafts: LocalDrafts }) {
  const all = drafts.list();
  const words = all.flatMap(({ body }) => body || []).join("\n\n");
  if (words === "") return null;
  const copy = () =>
    navigator.clipboard.writeText(words).then(() => showToast("Copied.", "added"), showError);
  return (
    <div class="unsent-words">
      <label>
        What you had typed
        <textarea class="field" readOnly rows={3} value={words} />
      </label>
      <TwoTapButton
        class="quiet danger"
        confirmLabel="Discard it?"
        onConfirm={() => all.forEach(({ key }) => drafts.forget(key))}
      >
        Discard
      </TwoTapButton>
      <button class="button" onClick={() => void copy()}>
        Copy
      </button>
    </div>
  );
}

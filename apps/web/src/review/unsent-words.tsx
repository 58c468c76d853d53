import { showError, showToast } from "../ui/notice.tsx";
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
      <button class="button quiet danger" onClick={() => all.forEach(({ key }) => drafts.forget(key))}>
        Discard
      </button>
      <button class="button" onClick={() => void copy()}>
        Copy
      </button>
    </div>
  );
}
